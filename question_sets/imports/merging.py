"""Taking an uploaded list into the set that it is for, all or nothing."""

from itertools import chain
from operator import attrgetter

from django.db import transaction
from django.utils.translation import gettext as _

from config.lib.errors import RefusedError
from question_sets.imports import importing
from question_sets.imports.difference import Change, Difference, compare
from question_sets.lists import batches, checking, history, naming, quota, rewriting
from question_sets.lists.rewriting import Note
from question_sets.models import (
    EventAction,
    LineState,
    Question,
    QuestionSet,
    Rewrite,
    SetStatus,
    Upload,
)
from question_sets.models.questions import REMOVAL, UNUSABLE
from question_sets.pictures import holding

PLACE = ["question_set_id", "position", "flags", "twin_position"]


def merge(upload: Upload, source: QuestionSet, target: QuestionSet, overwrite: bool) -> Difference:
    """The versions of `source` and `target` must be those that the preview showed."""
    _refuse_unless_clean(source)
    user, stored = upload.user, list(Question.objects.of(target))
    difference = compare(upload, source, stored)
    changes = difference.changes + difference.overwrites * overwrite
    proposes = upload.proposes
    place_of = attrgetter(*PLACE)
    places = {line.pk: place_of(line) for line in stored}
    notes = _notes(changes, proposes)
    growth = sum(len(f"{note.before}{note.after}".encode()) for note in notes)
    growth -= quota.weight(stored)

    gone = {line.pk for line in stored if upload.replaces and line.state in UNUSABLE}
    gone.update(change.line.pk for change in changes if not _apply(change, proposes))
    # Other lines keep their numbers, which a moderator's message may name.
    is_renumbered = upload.replaces and (bool(user) or target.is_private)
    in_order = [*difference.order, *stored] if is_renumbered else [*stored, *difference.added]
    lines = [line for line in dict.fromkeys(in_order) if line.pk not in gone]
    quota.refuse_too_many(len(lines))
    placed, start = (lines, 0) if is_renumbered else (difference.added, target.last_position)
    for position, line in enumerate(placed, start + 1):
        line.question_set_id, line.position = target.pk, position
    changed = [change.line for change in changes if change.line.pk not in gone]
    for line in difference.added:
        line.state = LineState.PROPOSED if proposes else LineState.LIVE
    for line in [*changed, *difference.added]:
        history.stamp(line, target, user)
    checking.check(lines, target.pk)
    growth += quota.weight(lines)
    moved = [line for line in lines if line.pk in places and places[line.pk] != place_of(line)]

    # New lines come first, so that a game always finds some.
    steps = chain(
        rewriting.updating(
            difference.added, [*PLACE, "state", "version", "changed_by", "drafted_in"]
        ),
        rewriting.updating(changed, batches.EDITABLE),
        rewriting.updating(moved, PLACE),
        rewriting.deleting(sorted(gone)),
        rewriting.recording([*notes, Note(EventAction.IMPORTED, len(difference.added))]),
    )
    rewrite = Rewrite(target=target, source=source, user=user, last_position=start + len(placed))
    with rewriting.deciding(rewrite, steps) as current:
        if (current.version, history.locked(source.pk).version) != (target.version, source.version):
            raise RefusedError(
                _("The set has changed in the meantime. Check the new preview first.")
            )
        QuestionSet.objects.filter(pk=source.pk).update(stored_bytes=None)
        importing.forget_file(current)
        growth += holding.share(source, current, (line.authors_content.picture for line in lines))
        if not user:
            quota.charge(current, growth)
    difference.changes = changes
    return difference


@transaction.atomic
def adopt(upload: Upload, set_id: int) -> None:
    """Make an admin's list a set of its own. It starts unpublished."""
    question_set = history.locked(set_id)
    if not question_set.is_private:
        return
    _refuse_unless_clean(question_set)
    importing.forget_file(question_set)
    # It has no author to bring these back, and an admin can restore what is retired.
    question_set.questions.filter(state=LineState.LEFT_OUT).update(state=LineState.EXCLUDED)
    question_set.status = SetStatus.UNPUBLISHED
    naming.save_under_its_name(question_set)
    history.record(question_set, EventAction.IMPORTED, upload.user, line_count=question_set.size)


def refuse_faults(question_set: QuestionSet) -> None:
    if question_set.questions.filter(state=LineState.FAULTY).exists():
        raise RefusedError(_("Fix the lines with errors first, or leave them out."))


def _refuse_unless_clean(source: QuestionSet) -> None:
    refuse_faults(source)
    if not source.size:
        raise RefusedError(_("There are no questions to import."))


def _apply(change: Change, proposes: bool) -> bool:
    """Returns whether the line stays in the set."""
    line, to = change
    if proposes and line.state == LineState.LIVE:
        if to:
            line.propose(to)
        else:
            line.proposal = REMOVAL
        return True
    if to and line.former:
        line.reword(to)
    elif to:
        line.content = to
    return bool(to)


def _notes(changes: list[Change], proposes: bool) -> list[Note]:
    """The text of all that is changed or removed, for the history."""
    notes = []
    for action, is_removal in [(EventAction.EDITED, False), (EventAction.REMOVED, True)]:
        alike = [change for change in changes if (change.to is None) == is_removal]
        for batch in batches.slices(alike, history.LINES_PER_EVENT):
            before = "\n".join(history.in_words(line.content) for line, _to in batch)
            after = "\n".join(history.in_words(to) for _line, to in batch if to)
            notes.append(
                Note(EventAction.PROPOSED if proposes else action, len(batch), before, after)
            )
    return notes
