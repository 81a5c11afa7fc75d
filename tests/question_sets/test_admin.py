from random import Random

import pytest
from django.contrib.auth.models import User

from question_sets import deck
from question_sets.content import Content
from question_sets.imports.exporting import as_text
from question_sets.lists import editing
from question_sets.models import Question, QuestionSet, SetStatus
from tests.question_sets.factories import (
    DETAILS,
    admin_url,
    change,
    confirm,
    details_form,
    line_at,
    make_set,
    url,
)


@pytest.fixture
def published(db):
    return make_set("A?#1\nB?#2\nC?#3")


def act(admin, model, action, *objects, **fields):
    data = {"action": action, "_selected_action": [each.pk for each in objects], **fields}
    return admin.post(admin_url(f"{model}_changelist"), data, follow=True)


def listed(admin, **query):
    page = admin.get(admin_url("question_changelist", **query))
    return [question.text for question in page.context["cl"].result_list]


def save_set(admin, question_set, **changes):
    return admin.post(
        admin_url("questionset_change", question_set.pk),
        details_form(question_set, **changes),
        follow=True,
    )


def test_a_new_set_of_any_size_is_imported_after_the_preview_and_published(admin):
    preview = admin.post(admin_url("questionset_add"), {**DETAILS, "text": "A?#1"}, follow=True)
    assert not QuestionSet.objects.curated().exists()
    for _double_click in range(2):
        assert confirm(admin, preview).context["original"].status == SetStatus.UNPUBLISHED
    question_set = QuestionSet.objects.get()
    save_set(admin, question_set, is_published="on", in_mix="on")
    assert [each.size for each in deck.mix("en")] == [1]
    download = admin.get(admin_url("export", question_set.pk))
    assert download.text == "A?#1\n"
    assert download.headers["Content-Disposition"] == 'attachment; filename="old-trades.txt"'


def test_what_cannot_be_saved_is_not_reported_as_saved(admin, published):
    act(admin, "questionset", "unpublish", published)
    assert "Write {name}" in save_set(admin, published, kind="friends").text
    act(admin, "question", "retire", *published.questions.all())
    page = save_set(admin, published, is_published="on").text
    assert "cannot be published" in page
    assert "successfully" not in page
    both = act(admin, "questionset", "make_default", make_set(name="A"), make_set(name="B"))
    assert "A language has one default" in both.text
    assert not QuestionSet.objects.filter(is_default=True).exists()


def test_a_stale_page_of_a_set_undoes_nothing(admin, published):
    stale = details_form(published, is_published="on")
    act(admin, "questionset", "unpublish", published)
    assert (
        "someone else has changed"
        in admin.post(admin_url("questionset_change", published.pk), stale).text
    )
    assert deck.published_sets() == []


def test_a_stale_page_of_a_question_undoes_nothing(admin, published):
    question = line_at(published, 1)
    editing.edit(question, User.objects.get(), Content("A?", "Mended"))
    data = {"text": "A?", "answer": "1", "seen": question.version}
    assert "A?#Mended" in admin.post(admin_url("question_change", question.pk), data).text
    assert line_at(published, 1).answer == "Mended"


def test_deleting_a_set_says_that_it_is_in_play(admin, published):
    assert "in play" not in admin.get(admin_url("questionset_delete", published.pk)).text
    deck.draw(published.pk, Random(0), [], [])
    assert "in play" in admin.get(admin_url("questionset_delete", published.pk)).text


def test_each_language_has_one_default_and_only_a_published_one(admin, published):
    other = make_set(name="Other")
    for question_set in [published, other]:
        act(admin, "questionset", "make_default", question_set)
        assert deck.default_sets("en")[0].id == question_set.pk
    act(admin, "questionset", "unpublish", other)
    assert "Only a published set" in act(admin, "questionset", "make_default", other).text
    assert deck.default_sets("en")[0].id == published.pk
    act(admin, "questionset", "publish", other)
    assert deck.default_sets("en")[0].id == other.pk


def test_publishing_does_not_bypass_the_review(admin):
    waiting = make_set(status=SetStatus.SUBMITTED)
    assert "has not been approved" in act(admin, "questionset", "publish", waiting).text
    save_set(admin, waiting, is_published="on")
    assert deck.published_sets() == []


def test_renaming_changes_the_slug_unless_the_name_is_taken(admin, published):
    make_set(name="Taken")
    assert "already a set" in save_set(admin, published, name="taken").text
    save_set(admin, published, name="Neue Wörter", is_published="on")
    assert QuestionSet.objects.published().get(pk=published.pk).slug == "neue-worter"


def test_editing_a_question_shows_in_its_history_and_keeps_its_statistics(admin, published):
    question = published.questions.get(position=1)
    deck.record_play(question.pk, 4, 1)
    data = {"text": "A?", "answer": "One", "decoys": "2|3", "is_retired": "on", "seen": 0}
    page = admin.post(admin_url("question_change", question.pk), data, follow=True)
    assert "25 % (1/4)" in page.text
    history = admin.get(admin_url("question_history", question.pk)).text
    assert all(text in history for text in ["A?#1", "A?#One · 2 | 3", "Taken out"])
    assert deck.published_sets()[0].size == 2


def test_dull_and_reported_questions_are_found_and_retired(admin, published):
    _, b, c = published.questions.order_by("position")
    deck.record_play(b.pk, 12, 9)
    deck.report(c.pk, "wrong", "a")
    assert listed(admin, attention="easy") == listed(admin, q="b") == ["B?"]
    assert listed(admin, attention="reported", set=published.pk) == ["C?"]
    assert listed(admin, o="-5")[0] == "B?"
    assert listed(admin, o="-6")[0] == "C?"
    act(admin, "question", "retire", b, c)
    assert as_text(published) == "A?#1\n"
    act(admin, "question", "restore", b)
    assert deck.published_sets()[0].size == 2


def test_an_id_that_is_too_large_for_the_database_finds_nothing(admin, published):
    assert listed(admin, set=10**30) == []
    assert admin.post(url("line", 10**30)).status_code == 404


@pytest.mark.parametrize("status", [SetStatus.PRIVATE, SetStatus.WITHDRAWN])
def test_a_hosts_own_list_stays_out_of_the_admin_and_the_review(admin, status):
    private = make_set("Secret?#Yes", status=status)
    assert listed(admin) == []
    for address in [
        admin_url("export", private.pk),
        url("own_list", private.pk),
    ]:
        assert admin.get(address).status_code == 404
    assert "withdrawn or deleted" in admin.get(url("review", private.pk), follow=True).text
    assert admin.post(url("line", private.questions.get().pk)).status_code == 404


def test_what_was_left_out_of_an_import_can_be_restored_once_it_is_sound(admin):
    text = "question,answer\nA?,1\nB?,2\nC?,#N/A"
    preview = admin.post(admin_url("questionset_add"), {**DETAILS, "text": text}, follow=True)
    for line in preview.context["set"].questions.filter(position__gt=2):
        change(admin, line, "take_out", as_author=True)
    confirm(admin, preview)
    form = {"action": "restore", "_selected_action": Question.objects.values_list("pk", flat=True)}
    assert "changed: 1" in admin.post(admin_url("question_changelist"), form, follow=True).text
    faulty = Question.objects.get(text="C?")
    address, form = admin_url("question_change", faulty.pk), {"text": "C?", "seen": faulty.version}
    assert "error value" in admin.post(address, {**form, "answer": "#N/A"}).text
    admin.post(address, {**form, "answer": "3"})
    assert QuestionSet.objects.get().size == 3


def test_deleting_a_set_lists_no_questions(admin, published, django_capture_on_commit_callbacks):
    delete = admin_url("questionset_delete", published.pk)
    assert "A?" not in admin.get(delete).text
    with django_capture_on_commit_callbacks(execute=True):
        admin.post(delete, {"post": "yes"})
    assert (QuestionSet.objects.count(), Question.objects.count()) == (0, 0)
