"""What an author does with a list as a whole, and what rooms ask of such lists."""

import secrets
from collections.abc import Iterable, Mapping
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from config.lib.errors import RefusedError
from question_sets.cards import SetSummary
from question_sets.imports import importing, merging
from question_sets.imports.reading.results import Reading
from question_sets.lists import naming
from question_sets.lists.batches import delete_set
from question_sets.lists.history import locked, record
from question_sets.models import EventAction, Key, Question, QuestionSet, SetStatus, Upload
from question_sets.models.sets import MIN_QUESTIONS, UNAPPROVED
from question_sets.pictures.unpacking import Source

KEY_BYTES = 16
SENT_BACK = (SetStatus.CHANGES_REQUESTED, SetStatus.REJECTED)


def hash_key(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def create(
    details: Mapping[str, object], source: Source, reading: Reading
) -> tuple[QuestionSet, str]:
    """Returns the list and the key to it, of which only the hash is stored."""
    key = secrets.token_urlsafe(KEY_BYTES)
    with importing.new_list(details, source, reading, Upload()) as question_set:
        Key.objects.create(key_hash=hash_key(key), question_set=question_set)
    return question_set, key


def opened_by(keys: Iterable[str]) -> QuerySet[QuestionSet]:
    lists = QuestionSet.objects.filter(key__key_hash__in=[hash_key(key) for key in keys])
    return lists.exclude(status=SetStatus.HIDDEN).order_by("-changed_at")


def playable(keys: Iterable[str]) -> list[SetSummary]:
    """The lists that these keys open and that are not approved, for their owner's rooms."""
    lists = opened_by(keys).filter(status__in=UNAPPROVED, size__gt=0)
    return [each.summary() for each in lists]


def drafts(question_set: QuestionSet) -> QuerySet[Question]:
    """The proposals that have not been sent as they are now."""
    return question_set.questions.proposed().filter(drafted_in__gte=question_set.sent_in)


@transaction.atomic
def send(set_id: int) -> None:
    """Ask the moderators to review the list or, once it is approved, the proposed changes."""
    question_set = locked(set_id)
    count = drafts(question_set).count()
    if question_set.is_waiting and not count:
        return
    merging.refuse_faults(question_set)
    if question_set.is_approved:
        if not count:
            raise RefusedError(_("You have not proposed any change."))
        question_set.sent_in = question_set.version + 1
        question_set.save_new_version()
    else:
        if (count := question_set.size) < MIN_QUESTIONS:
            message = _("A set needs %(count)s usable questions.")
            raise RefusedError(message % {"count": MIN_QUESTIONS})
        importing.forget_file(question_set)
        question_set.status = SetStatus.SUBMITTED
        naming.save_under_its_name(question_set)
    record(question_set, EventAction.SUBMITTED, None, line_count=count)


@transaction.atomic
def withdraw(set_id: int) -> None:
    """Take it out of the moderators' sight. All lines and proposals stay."""
    question_set = locked(set_id)
    if question_set.is_waiting or question_set.status in SENT_BACK:
        question_set.sent_in = 0
        if not question_set.is_approved:
            question_set.status = SetStatus.WITHDRAWN
        question_set.save_new_version()
        record(question_set, EventAction.WITHDRAWN, None)


@transaction.atomic
def keep(set_id: int) -> None:
    question_set = locked(set_id)
    question_set.is_kept = True
    question_set.save_new_version()


def delete(set_id: int) -> None:
    if not QuestionSet.objects.filter(pk=set_id, status__in=UNAPPROVED).update(
        status=SetStatus.HIDDEN
    ):
        raise RefusedError(_("This set has been approved, so only an admin can delete it."))
    delete_set(set_id)


def delete_with_rooms(which: Q) -> None:
    """Delete the lists that were sent to these rooms, and that nobody chose to keep."""
    for each in list(QuestionSet.objects.filter(which, room_code__gt="")):
        if each.goes_with_room:
            delete_set(each.pk)
        else:
            QuestionSet.objects.filter(pk=each.pk).update(room_code="")
