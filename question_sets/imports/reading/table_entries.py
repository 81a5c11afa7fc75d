"""From a table's rows to the lines of a list."""

from msgspec.structs import replace

from config.lib.text import clean
from question_sets.content import Content
from question_sets.imports.reading import (
    cells,
    cloze,
    headings,
    markup,
    multiple_choice,
    pairs,
    tables,
)
from question_sets.imports.reading.multiple_choice import SortedOptions
from question_sets.imports.reading.question_answer import is_comment
from question_sets.imports.reading.results import (
    HARMLESS,
    Entry,
    Layout,
    Problem,
    Refusal,
    Shape,
    UnreadableFileError,
)
from question_sets.imports.reading.rows import Row
from question_sets.imports.reading.tables import Table

# A table with these columns is an export, so its texts are taken just as they are.
EXPORTED = {"also", "decoys", "source"}


def read(rows: list[Row], layout: Layout) -> tuple[list[Entry], Shape]:
    heading = tables.heading_of(rows)
    named = headings.known(heading.cells) if heading else {}
    is_export = named.keys() >= EXPORTED
    if not is_export:
        rows = [cloze.with_blank(row, named.get("answer")) for row in rows]
    if layout.has_heading is False and heading:
        rows = [row._replace(problem=None) if row is heading else row for row in rows]
    table = tables.arrange(rows, layout)
    if not table.fields:
        raise UnreadableFileError(Refusal.WIDE_TABLE, table.shape)
    if is_export:
        return [_read_row(row, table) for row in rows], table.shape
    rows = [row for row in rows if not _is_unused(row, table)]
    lines = [without_labels(_read_row(row, table)) for row in rows]
    lines = [*map(_without_image, _unnumbered(_with_options(lines, rows, table)))]
    gained = [name for name in ("also", "decoys") if any(getattr(x.content, name) for x in lines)]
    return lines, replace(table.shape, fields=tuple(dict.fromkeys([*table.fields, *gained])))


def _is_unused(row: Row, table: Table) -> bool:
    """Templates come with rows that hold only a running number, a time limit or a rule."""
    if "--" in row.cell(table.fields["answer"]) and not row.text.strip("-:; "):
        return True
    if row.problem or row.cell(table.fields["question"]) or row.cell(table.fields["answer"]):
        return False
    return all(
        row.cells[column].rstrip(".").isdecimal() and column not in table.quiz.columns
        for column in row.filled
    )


def _read_row(row: Row, table: Table) -> Entry:
    heading, filled = table.heading, row.filled
    if row.problem:
        return Entry(row.line, Content(row.text), problem=row.problem)
    if heading and row.line < heading.line:
        return Entry(row.line, Content(row.text), problem=Problem.TITLE)
    if len(filled) == 1 and is_comment(row.text):
        return Entry(row.line, Content(row.text), problem=Problem.COMMENT)
    texts = {field: cells.unguarded(row.cell(column)) for field, column in table.fields.items()}
    problem = None
    if heading and row.cells == heading.cells:
        problem = Problem.HEADER
    elif len(filled) == 1 and not texts["answer"]:
        problem, texts["question"] = Problem.ONE_CELL, row.text
    elif not table.stray.isdisjoint(filled):
        stray = [row.cells[column] for column in filled if column in table.stray]
        problem, texts["answer"] = Problem.EXTRA_CELLS, ", ".join([texts["answer"], *stray])
    elif any(map(cells.ERROR_VALUE.fullmatch, map(row.cell, table.taken))):
        problem = Problem.ERROR_VALUE
    elif not table.taken.isdisjoint(row.unsure):
        problem = Problem.UNSURE_CELL
    texts["text"], bundled_id = texts.pop("question"), texts.pop("id", "")
    return Entry(row.line, Content.tidied(texts), bundled_id, problem)


def without_labels(line: Entry) -> Entry:
    if not (sides := pairs.unlabelled(line.question, line.answer)):
        return line
    return line.reworded(text=sides[0], answer=sides[1])


def _without_image(line: Entry) -> Entry:
    """Only a person can tell whether a card still makes sense without its picture."""
    if line.problem in HARMLESS or markup.LOST_IMAGE not in "".join(line.content):
        return line
    fields = line.content._asdict()
    texts = {name: clean(text.replace(markup.LOST_IMAGE, " ")) for name, text in fields.items()}
    return replace(line, content=Content.tidied(texts), problem=Problem.MEDIA)


def _with_options(lines: list[Entry], rows: list[Row], table: Table) -> list[Entry]:
    """Make the right option of each question its answer, and the others its decoys."""
    quiz, lines = table.quiz, lines.copy()
    asked = [index for index, line in enumerate(lines) if line.problem not in HARMLESS]
    if not quiz.columns:
        for index in asked:
            lines[index] = with_own_options(lines[index])
        return lines
    keys = [lines[index].answer for index in asked]
    if quiz.options or quiz.option_list is not None:
        options = [quiz.options_in(rows[index]) for index in asked]
        choices = multiple_choice.choose(keys, options, table.fields["answer"] < quiz.columns[0])
    else:
        choices = [SortedOptions([key] if key else [], []) for key in keys]
    for index, (right, wrong) in zip(asked, choices, strict=True):
        decoys = [*wrong, *filter(None, map(rows[index].cell, quiz.wrong))]
        if wrong and not right:
            lines[index] = _chosen(lines[index], SortedOptions([], decoys))
        elif not right:
            lines[index] = lines[index].reworded(answer="")
        else:
            lines[index] = line = _chosen(lines[index], SortedOptions(right, decoys))
            if table.is_swapped:
                lines[index] = line.reworded(
                    text=line.answer, answer=line.question, also="", decoys=""
                )
    return lines


def with_own_options(line: Entry) -> Entry:
    """For a question that ends in its options."""
    if not (found := multiple_choice.within_question(line.question, line.answer)):
        return line
    return _chosen(line.reworded(text=found[0]), found[1])


def _chosen(line: Entry, choice: SortedOptions) -> Entry:
    """Of several right options, the first is the answer and the others are accepted too."""
    answer, *also = choice.right or [""]
    content = line.content._asdict() | {
        "answer": answer,
        "also": _listed(line.content.also, also),
        "decoys": _listed(line.content.decoys, choice.wrong),
    }
    problem = line.problem if answer else Problem.NO_RIGHT_OPTION
    return Entry(line.line, Content.tidied(content), line.id, problem)


def _listed(cell: str, more: list[str]) -> str:
    """The bar in an option such as "P(A|B)" becomes a look-alike, or it would split the option."""
    return "|".join([cell, *(item.replace("|", "∣") for item in more)]).strip("|")


def _unnumbered(lines: list[Entry]) -> list[Entry]:
    questions = [line.question for line in lines if not line.problem]
    if not (cells.are_numbered(questions) and all(map(cells.unnumbered, questions))):
        return lines
    return [line.reworded(text=cells.unnumbered(line.question)) for line in lines]
