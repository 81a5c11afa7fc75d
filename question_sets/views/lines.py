"""Showing a list's lines and changing one of them, the same way for authors and moderators."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from config.lib.errors import OutdatedError, RefusedError
from config.lib.htmx import HtmxRequest
from question_sets.forms.lines import FilterForm, LineForm
from question_sets.lists import browsing, editing, history, paging, states
from question_sets.models import EventAction, Question, QuestionSet
from question_sets.models.sets import NEARLY_ENOUGH
from question_sets.views.pictures import take_sent_picture

LINES_PER_PAGE = 20
# The buttons that open an editor, by the button that saves it.
EDITORS = {"save": "edit", "accept_typed": "amend"}
ACTIONS = {"take_out": editing.take_out, "restore": editing.restore, "decline": editing.decline}


def filters_of(request: HttpRequest) -> dict[str, Any]:
    """Values that make no sense count as not given."""
    form = FilterForm(request.GET)
    form.full_clean()
    return {"show": "", "q": "", "sample": None, "seen": None, "after": None, **form.cleaned_data}


def lines_context(
    request: HttpRequest,
    question_set: QuestionSet,
    changes: Mapping[str, tuple[str, Sequence[object]]] | None = None,
    *,
    is_staff: bool = False,
) -> dict[str, Any]:
    """One page of one tab. `changes` are further tabs, with what an upload would change."""
    filters, changes = filters_of(request), changes or {}
    counts = browsing.counts(question_set, is_staff)
    tabs = [(name, str(label), counts[name]) for name, label in browsing.TABS.items()]
    tabs[1:1] = [(name, label, len(rows)) for name, (label, rows) in changes.items()]
    if question_set.is_approved or not is_staff:
        tabs = [tab for tab in tabs if tab[0] not in browsing.FLAGS]
    if not question_set.is_private:
        tabs.append(("history", _("History"), 0))
    show = filters["show"]
    if show not in [name for name, *_rest in tabs]:
        filled = [name for name, _label, count in tabs if count and not filters["q"]]
        if question_set.is_private and question_set.size < NEARLY_ENOUGH:
            filled = [name for name in filled if name != "flagged"]
        show = next(iter(filled), "all")

    rows: Any
    if show == "history":
        events = history.without_drafts(question_set) if is_staff else question_set.events
        rows = events.select_related("question")
    elif show in changes:
        rows = changes[show][1]
    else:
        rows = browsing.search(browsing.tab(question_set, show, is_staff), filters["q"])
    paginator = Paginator(rows, LINES_PER_PAGE)
    if show in browsing.TABS and not filters["q"]:
        paginator.count = counts[show]  # Saves counting them again.
    total = paginator.count
    after = filters["after"] if show in browsing.TABS else None
    passed = None if after is None else rows.filter(position__lte=after).count()
    page = paging.page_after(paginator, passed, request.GET.get("page"))
    pairs = browsing.with_twins(question_set, page, is_staff) if show in browsing.TABS else []
    shown = {**filters, "show": show, "page": page.number}
    state = QueryDict(mutable=True)
    state.update({key: value for key, value in shown.items() if value})
    return {
        "set": question_set,
        "counts": counts,
        "tabs": [tab for tab in tabs if tab[2] or tab[0] in (show, "all", "history")],
        "show": show,
        "shows_changes": show in changes,
        "q": filters["q"],
        "state": state,
        "page": page,
        "total": total,
        "pairs": pairs,
        "last_shown": pairs[-1][0].position if pairs else None,
        "is_staff": is_staff,
        "is_waiting": question_set.is_waiting,
    }


def change_line(request: HtmxRequest, line: Question, user: User | None, back: str) -> HttpResponse:
    """In place with htmx, or else on a page of its own. What was typed survives any refusal."""
    action = request.POST.get("action", "save")
    context: dict[str, Any] = {"back": back, "is_staff": bool(user), "has_focus": True}
    try:
        if not user:
            take_sent_picture(request, line.question_set_id)
        context["note"] = _carry_out(request, action, line, user)
        if action in EDITORS.values():
            context["editor"] = action
    except RefusedError as error:
        context |= {"error": str(error), "is_outdated": isinstance(error, OutdatedError)}
        if action in EDITORS:
            context |= {"editor": EDITORS[action], "typed": request.POST}

    if not request.htmx and "editor" not in context:
        if "error" in context:
            messages.error(request, context["error"])
        elif context["note"]:
            messages.info(request, context["note"])
        return redirect(back)
    line = Question.objects.select_related("question_set").filter(pk=line.pk).first() or line
    if "typed" in context and not context["is_outdated"]:
        line.version = posted_number(request, "version")  # The person has seen no newer version.
    browsing.add_reports([line])
    context |= {"line": line, "set": line.question_set, "is_waiting": line.question_set.is_waiting}
    template = "parts/line.html" if request.htmx else "line.html"
    response = render(request, f"question_sets/{template}", context)
    return response if "editor" in context else trigger_client_event(response, "lineChanged")


def posted_number(request: HttpRequest, name: str) -> int:
    value = request.POST.get(name, "")
    return int(value) if value.isascii() and value.isdecimal() and len(value) < 19 else 0


def _carry_out(request: HttpRequest, action: str, line: Question, user: User | None) -> str:
    """Returns the note to show beside the line, which may be empty."""
    if action == "cancel":
        return ""
    if EDITORS.get(action, action) not in _offered(line, user):
        raise RefusedError(_("Someone has already dealt with this."))
    if action in EDITORS.values():
        return ""
    line.version = posted_number(request, "version")
    typed = LineForm(request.POST).content(line) if action in EDITORS else None
    last_report = posted_number(request, "last_report") if user else 0
    if typed and action == "save":
        has_changed = editing.edit(line, user, typed, last_report)
        return _("Saved.") if has_changed else _("Nothing was changed.")
    if user and action in ("accept", "accept_typed"):
        editing.accept(line, user, typed, last_report)
        return str(EventAction.ACCEPTED.label)
    if user and action == "dismiss":
        editing.dismiss_reports(line, user, last_report)
        return _("The question stays as it is.")
    ACTIONS[action](line, user)
    return ""


def _offered(line: Question, user: User | None) -> dict[str, str]:
    if not user:
        return states.authors_actions(line)
    browsing.add_reports([line])
    return states.moderators_actions(line, line.question_set, line.question_set.is_waiting)
