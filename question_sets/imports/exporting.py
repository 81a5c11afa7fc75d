"""A set's playable questions in their order, as files that read back the same."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from question_sets.content import COLUMNS, TEXT_COLUMNS, Content
from question_sets.imports.reading import cells, question_answer
from question_sets.lists import rewriting
from question_sets.models import Question, QuestionSet
from question_sets.pictures import zips

# Excel takes a file without a byte order mark for one in the local code page.
FOR_EXCEL = "utf-8-sig"


def as_text(question_set: QuestionSet) -> str:
    return question_answer.write(_playable(question_set).values_list("text", "answer"))


def as_csv(question_set: QuestionSet) -> str:
    return table_of(_playable(question_set).values_list(*TEXT_COLUMNS))


def as_zip(question_set: QuestionSet) -> bytes:
    lines = [Content(*row) for row in _playable(question_set).values_list(*COLUMNS)]
    rows = (line._replace(picture=line.picture and zips.FOLDER + line.picture) for line in lines)
    table = table_of(rows, COLUMNS).encode(FOR_EXCEL)
    return zips.packed(table, {line.picture for line in lines if line.picture})


def _playable(question_set: QuestionSet) -> QuerySet[Question]:
    rewriting.finish(target=question_set)
    return Question.objects.of(question_set).live()


def table_of(rows: Iterable[Iterable[str]], columns: Sequence[str] = TEXT_COLUMNS) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["question", "answer", *columns[2:]])
    writer.writerows(map(cells.guarded, row) for row in rows)
    return file.getvalue()


FORMATS = {"txt": as_text, "csv": as_csv}
