"""Making a list of what a file holds, all or nothing, without stalling games.

Rows are written in batches into a hidden set, and one transaction reveals them.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext as _

from config.lib.errors import RefusedError
from question_sets.imports import wording
from question_sets.imports.reading.reader import read_or_offer_choices
from question_sets.imports.reading.results import (
    HARMLESS,
    Entry,
    Layout,
    Reading,
    UnreadableFileError,
)
from question_sets.lists import batches, checking, naming, quota, rewriting
from question_sets.models import LineState, Question, QuestionSet, Rewrite, SetStatus, Upload
from question_sets.pictures import holding, zips
from question_sets.pictures.shrinking import Shrunk
from question_sets.pictures.unpacking import Source


def line_of(entry: Entry) -> Question:
    line = Question(position=entry.line, **entry.content._asdict())
    if entry.problem:
        line.problem = entry.problem.value
        line.state = LineState.SKIPPED if entry.problem in HARMLESS else LineState.FAULTY
    return line


@contextmanager
def new_set(
    details: Mapping[str, object],
    entries: Sequence[Entry],
    status: SetStatus,
    compare_as: int = 0,
    pictures: Sequence[Shrunk] = (),
) -> Iterator[QuestionSet]:
    """The `with` block is part of the transaction that reveals the set.

    `compare_as` is the set that the lines will join. Being in it already earns them no warning.
    """
    with _hidden(details, entries, compare_as, pictures) as question_set, transaction.atomic():
        question_set.status = status
        naming.save_under_its_name(question_set)
        yield question_set


@contextmanager
def new_list(
    details: Mapping[str, object], source: Source, reading: Reading, upload: Upload
) -> Iterator[QuestionSet]:
    """A private list, with the file that it was read from."""
    upload.file, upload.shape = zlib.compress(source.table), reading.shape
    upload.picture_names = source.names
    if not upload.user_id:
        details = {**details, "stored_bytes": quota.LIST_BYTES + len(upload.file)}
    target = upload.target_id or 0
    with new_set(
        details, reading.lines, SetStatus.PRIVATE, target, source.pictures
    ) as question_set:
        if source.table:
            upload.question_set = question_set
            upload.save()
        yield question_set


def read_again(upload: Upload, question_set: QuestionSet, layout: Layout) -> None:
    """Replace all lines of a private list, provided that it is still at this version."""
    try:
        reading = read_or_offer_choices(zlib.decompress(upload.file), layout, question_set.kind)
        names = holding.still_held(question_set, upload.picture_names)
        reading = zips.with_pictures(reading, names)
    except UnreadableFileError as error:
        raise RefusedError(wording.refusal(error.refusal)) from None
    is_counted = question_set.stored_bytes is not None
    details = {"stored_bytes": quota.LIST_BYTES + len(upload.file) if is_counted else None}
    with _hidden(details, reading.lines, upload.target_id or 0) as new:
        old_ids, new_ids = (
            list(each.questions.values_list("id", flat=True)) for each in (question_set, new)
        )
        steps = chain(rewriting.moving(new_ids, question_set), rewriting.deleting(old_ids))
        rewrite = Rewrite(target=question_set, source=new, last_position=new.last_position)
        with rewriting.deciding(rewrite, steps) as current:
            if current.version != question_set.version:
                raise RefusedError(
                    _("This list has just been changed in another window. Look at it again.")
                )
            if new.stored_bytes is not None:
                current.stored_bytes = new.stored_bytes + holding.weight_of(current.holdings.all())
            upload.shape = reading.shape
            upload.save(update_fields=["found"])


def forget_file(question_set: QuestionSet) -> None:
    """Drop the stored file once a list is sent or added to. The caller holds the list's lock."""
    if upload := Upload.objects.filter(question_set=question_set).first():
        quota.charge(question_set, -len(upload.file))
        upload.question_set, upload.target = None, question_set
        upload.file, upload.found, upload.picture_names = b"", {}, None
        upload.save()


@contextmanager
def _hidden(
    details: Mapping[str, object],
    entries: Sequence[Entry],
    compare_as: int,
    pictures: Sequence[Shrunk] = (),
) -> Iterator[QuestionSet]:
    """A set with these lines, which is deleted again unless the block reveals it."""
    lines = [line_of(entry) for entry in entries]
    checking.check(lines, compare_as)
    question_set = QuestionSet(**details, status=SetStatus.HIDDEN)
    question_set.size = sum(line.is_wanted for line in lines)
    question_set.last_position = max((line.position for line in lines), default=0)
    weight = quota.LIST_BYTES + quota.weight(lines)
    with transaction.atomic():
        quota.charge(question_set, weight)
        question_set.save()
    try:
        for line in lines:
            line.question_set_id = question_set.pk
        for batch in batches.in_batches(lines):
            batches.insert(batch)
        for picture in pictures:
            with transaction.atomic():
                holding.add(question_set, picture)
            batches.pause()
        yield question_set
    finally:
        if QuestionSet.objects.filter(pk=question_set.pk, status=SetStatus.HIDDEN).exists():
            batches.delete_set(question_set.pk)
