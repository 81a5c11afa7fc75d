from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, F, IntegerField, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.errors import RefusedError
from question_sets.admin.base import RecordedAdmin
from question_sets.content import COLUMNS, TEXT_COLUMNS
from question_sets.forms.lines import MAX_ID, content_of
from question_sets.imports import wording
from question_sets.lists import browsing, editing, history
from question_sets.models import REASONS, LineState, Question, QuestionReport, QuestionSet
from question_sets.models.questions import TOO_EASY
from question_sets.views.access import showing_refusal, signed_in_user


class QuestionForm(forms.ModelForm):  # type: ignore[type-arg]  # Not subscriptable at run time.
    """Checks all that saving will check, because the admin reports success for any valid form."""

    is_retired = forms.BooleanField(label=_("Taken out"), required=False)
    seen = forms.IntegerField(widget=forms.HiddenInput)
    last_report = forms.IntegerField(widget=forms.HiddenInput, max_value=MAX_ID, required=False)

    class Meta:
        model = Question
        fields = COLUMNS
        widgets = {
            field: forms.Textarea({"rows": 2, "dir": "auto"})
            for field in (*TEXT_COLUMNS, "picture_description")
        }

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> object:
        own = {
            "seen": self.instance.version,
            "last_report": self.instance.reports.aggregate(last=Max("pk"))["last"],
            "is_retired": self.instance.state == LineState.EXCLUDED,
        }
        return own.get(field_name, super().get_initial_for_field(field, field_name))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        content = content_of(self.cleaned_data)
        try:
            question_set = history.locked(self.instance.question_set_id)
            self.instance.refresh_from_db()
            if self.cleaned_data["seen"] != self.instance.version:
                self.data = {**dict(self.data.items()), "seen": self.instance.version}
                message = gettext(
                    "Nothing was saved, because someone else has changed this question: "
                    "%(line)s. Save again to replace that."
                )
                state = self.instance.get_state_display()
                now = f"{history.in_words(self.instance.content)} ({state})"
                raise RefusedError(message % {"line": now})
            is_restored = "is_retired" in self.changed_data and not self.cleaned_data["is_retired"]
            if content != self.instance.content or is_restored:
                editing.refuse_unless_usable(question_set, self.instance, content)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return self.cleaned_data | content._asdict()


class SetFilter(admin.SimpleListFilter):
    title = _("question set")
    parameter_name = "set"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(QuestionSet.objects.curated().order_by("slug").values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (value := self.value()) is None:
            return queryset
        is_offered = any(value == str(pk) for pk, _name in self.lookup_choices)
        return queryset.filter(question_set=value) if is_offered else queryset.none()


class AttentionFilter(admin.SimpleListFilter):
    title = _("need for attention")
    parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [
            ("reported", gettext("Has open reports")),
            ("easy", gettext("Most players find the truth")),
            ("flagged", gettext("Has warnings")),
            ("retired", gettext("Taken out")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        reported = QuestionReport.objects.open().values("question")
        conditions = {
            "reported": Q(pk__in=reported),
            "easy": TOO_EASY,
            "flagged": Q(flags__gt=0),
            "retired": Q(state=LineState.EXCLUDED),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


@admin.register(Question)
class QuestionAdmin(RecordedAdmin):
    """Questions come from imports, and are retired rather than deleted."""

    event_field = "question"
    form = QuestionForm
    readonly_fields = (
        "picture_preview",
        "question_set",
        "position",
        "times_played",
        "truth_found",
        "report_details",
        "warnings",
    )
    fields = (*COLUMNS, "is_retired", *readonly_fields, "seen", "last_report")
    list_display = (
        "__str__",
        "answer",
        "question_set",
        "times_played",
        "truth_found",
        "report_count",
        "in_play",
    )
    list_select_related = ()
    list_filter = (AttentionFilter, SetFilter)
    search_fields = ("search_text",)
    ordering = ("id",)
    actions = ("retire", "restore")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Question | None = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Question | None = None) -> Any:
        if self.has_change_permission(request, obj):
            return self.fields
        return (*COLUMNS, "state", *self.readonly_fields)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        questions = Question.objects.filter(
            question_set__in=QuestionSet.objects.curated(),
            state__in=[LineState.LIVE, LineState.EXCLUDED],
        )
        reports = QuestionReport.objects.filter(question=OuterRef("pk")).values("question")
        count = Subquery(reports.annotate(count=Count("*")).values("count"))
        return questions.prefetch_related("question_set").annotate(reports_made=count)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Question], search_term: str
    ) -> tuple[QuerySet[Question], bool]:
        return browsing.search(queryset, search_term), False

    @admin.display(
        description=_("truth found"),
        ordering=Coalesce(
            100 * F("truth_votes") / NullIf("votes", 0), -1, output_field=IntegerField()
        ),
    )
    def truth_found(self, question: Question) -> str:
        if not question.votes:
            return "-"
        percent = round(100 * question.truth_votes / question.votes)
        return f"{percent} % ({question.truth_votes}/{question.votes})"

    @admin.display(description=_("reports"), ordering=Coalesce("reports_made", 0))
    def report_count(self, question: Any) -> int:
        return question.reports_made or 0

    @admin.display(description=_("in play"), boolean=True)
    def in_play(self, question: Question) -> bool:
        return question.state == LineState.LIVE

    @admin.display(description=_("reports"))
    def report_details(self, question: Question) -> str:
        counts = question.reports.values_list("reason").annotate(count=Count("*"))
        return ", ".join(f"{REASONS[reason]}: {count}" for reason, count in counts) or "-"

    @admin.display(description=_("Preview"))
    def picture_preview(self, question: Question) -> str:
        if not question.picture:
            return "-"
        address = reverse("question_sets:picture", args=[question.picture])
        return format_html(
            '<img src="{}" alt="{}" width="320">', address, question.picture_description
        )

    @admin.display(description=_("warnings"))
    def warnings(self, question: Question) -> str:
        return "; ".join(wording.warnings(question.flags)) or "-"

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        user = signed_in_user(request)
        with showing_refusal(request):
            editing.edit(obj, user, obj.content, form.cleaned_data["last_report"] or 0)
            obj.refresh_from_db()
            if form.cleaned_data["is_retired"] == obj.is_wanted:
                (editing.take_out if obj.is_wanted else editing.restore)(obj, user)

    @admin.action(description=_("Take out the selected questions"), permissions=["change"])
    def retire(self, request: HttpRequest, questions: QuerySet[Question]) -> None:
        self._set_retired(request, questions, True)

    @admin.action(description=_("Restore the selected questions"), permissions=["change"])
    def restore(self, request: HttpRequest, questions: QuerySet[Question]) -> None:
        self._set_retired(request, questions, False)

    def _set_retired(
        self, request: HttpRequest, questions: QuerySet[Question], retired: bool
    ) -> None:
        user, count = signed_in_user(request), 0
        with showing_refusal(request):
            for question_set in QuestionSet.objects.filter(pk__in=questions.values("question_set")):
                lines = questions.filter(question_set=question_set)
                count += editing.set_excluded(question_set, lines, user, retired)
            self.message_user(request, gettext("Questions changed: %(count)s.") % {"count": count})
