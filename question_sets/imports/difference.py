"""What an uploaded list would change in the set that it is for.

A file may be older than the set. So it never brings back a line that was taken out, and it changes
a line that was edited by hand only if someone confirms that in the preview.
"""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

from msgspec import Struct

from config.lib.text import fold
from question_sets.content import COLUMNS, Content
from question_sets.models import LineState, Question, QuestionSet, Upload
from question_sets.models.questions import REMOVAL, trace_of


class Change(NamedTuple):
    line: Question
    to: Content | None  # None if the file lacks it.


class Difference(Struct):
    # The lines that the file has, in its order: the set's own where it has them.
    order: list[Question] = []
    added: list[Question] = []
    changes: list[Change] = []
    # The changes that would undo an edit by hand.
    overwrites: list[Change] = []
    unchanged: int = 0
    kept_out: int = 0

    @property
    def changed(self) -> int:
        return sum(change.to is not None for change in self.changes)

    @property
    def removed(self) -> int:
        return len(self.changes) - self.changed


def compare(upload: Upload, source: QuestionSet, stored: list[Question]) -> Difference:
    """An upload that proposes is compared with the author's version of the `stored` lines."""
    fields, replaces, proposes = upload.shape.fields, upload.replaces, upload.proposes
    incoming = list(Question.objects.of(source).live())
    usable = [line for line in stored if not line.problem]
    matches = _match(usable, incoming, replaces)
    difference, found = Difference(), set()

    def note(line: Question, content: Content | None) -> None:
        current = line.authors_content if proposes else line.content
        if not replaces or content == (None if proposes and line.proposal == REMOVAL else current):
            difference.unchanged += 1
            return
        changes = difference.overwrites if line.former or line.proposal else difference.changes
        changes.append(Change(line, content))

    for new in incoming:
        old = matches.get(new.pk)
        if old is None:
            difference.added.append(new)
            difference.order.append(new)
        elif not old.is_wanted:
            difference.order.append(old)
            difference.kept_out += 1
        elif old.pk not in found:
            found.add(old.pk)
            difference.order.append(old)
            note(old, _completed(new, old, fields))
    for old in usable:
        # Only the author's own file can remove a line that they have proposed to add.
        if old.pk not in found and (old.is_wanted if proposes else old.state == LineState.LIVE):
            note(old, None)
    return difference


def _match(stored: list[Question], incoming: list[Question], replaces: bool) -> dict[int, Question]:
    """The stored line that each incoming one stands for, by its id."""
    matches: dict[int, Question] = {}

    def match_by(known: dict[Hashable, Question], key: Callable[[Question], Hashable]) -> None:
        for new in incoming if known else []:
            if new.pk not in matches and (old := known.pop(key(new), None)):
                matches[new.pk] = old

    match_by({line.content.sides: line for line in stored}, lambda new: new.content.sides)
    match_by(
        {line.authors_content.sides: line for line in stored if line.proposal},
        lambda new: new.content.sides,
    )
    match_by(
        {trace: line for line in stored for trace in line.former.split()},
        lambda new: trace_of(new.as_line),
    )
    if replaces:  # The same question with a new answer.
        taken = {line.pk for line in matches.values()}
        free = [line for line in stored if line.is_wanted and line.pk not in taken]
        match_by({line.text: line for line in free}, lambda new: new.text)
    # What was taken out stays out in any spelling. A moderator's word holds for any answer too,
    # unless the question is about a picture: other lines may ask the same about other pictures.
    out = {
        (
            fold(line.text),
            fold(line.answer) if line.state == LineState.LEFT_OUT or line.picture else None,
        ): line
        for line in stored
        if not line.is_wanted
    }
    for new in incoming if out else []:
        if new.pk not in matches:
            question = fold(new.text)
            if old := out.get((question, None)) or out.get((question, fold(new.answer))):
                matches[new.pk] = old
    return matches


def _completed(new: Question, old: Question, fields: Collection[str]) -> Content:
    """The new content, with the old line's values where the file has no column for them."""
    kept = (column for column in COLUMNS[2:] if column not in fields and not getattr(new, column))
    content = new.content._replace(**{column: getattr(old, column) for column in kept})
    return content if content.picture else content.without_picture()
