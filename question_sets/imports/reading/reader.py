"""The one reader behind the public form, the admin, the command and the bundled sets."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from config.lib.text import clean
from question_sets.cards import (
    MAX_ANSWER_LENGTH,
    MAX_EXTRA_LENGTH,
    MAX_QUESTION_LENGTH,
    NAME_PLACEHOLDER,
)
from question_sets.content import Content
from question_sets.imports.reading import (
    cells,
    columns,
    files,
    headings,
    pairs,
    question_answer,
    table_entries,
    tables,
    workbooks,
)
from question_sets.imports.reading.results import (
    HARMLESS,
    MAX_BYTES,
    Entry,
    Layout,
    Problem,
    Reading,
    Refusal,
    Shape,
    UnreadableFileError,
)
from question_sets.imports.reading.rows import Row

AS_FOUND = Layout()


def read(data: bytes, layout: Layout = AS_FOUND, kind: str = "") -> Reading:
    """Raises `UnreadableFileError` if the file as a whole is of no use."""
    if len(data) > MAX_BYTES:
        raise UnreadableFileError(Refusal.TOO_BIG)
    if file_format := workbooks.format_of(data):
        lines, shape = _read_workbook(data, file_format, layout)
    else:
        lines, shape = _read_text(files.split_lines(files.decode(data)), layout)
    if layout.has_heading is None and not shape.layout.has_heading:
        lines = _doubt_languages(lines)
    judged = _skip_title(_judged(line, kind) for line in lines)
    reading = Reading(list(_skip_repeats(judged)), shape)
    if all(line.problem in HARMLESS for line in reading.lines):
        raise UnreadableFileError(Refusal.EMPTY, shape)
    return reading


def read_or_offer_choices(data: bytes, layout: Layout = AS_FOUND, kind: str = "") -> Reading:
    """Like `read`, but gives no lines instead of an error if another sheet or column might work."""
    try:
        return read(data, layout, kind)
    except UnreadableFileError as error:
        if not error.shape.has_choices:
            raise
        return Reading([], error.shape)


def problem_of(content: Content, kind: str = "") -> Problem | None:
    """Why this cannot be a question in a set of this kind."""
    question, answer, *extras = content
    if headings.is_plain_heading(question, answer):
        return Problem.HEADER
    if not question:
        return Problem.NO_QUESTION
    if not answer:
        return Problem.NO_ANSWER
    if len(question) > MAX_QUESTION_LENGTH:
        return Problem.LONG_QUESTION
    if len(answer) > MAX_ANSWER_LENGTH:
        return Problem.LONG_ANSWER
    if max(map(len, extras)) > MAX_EXTRA_LENGTH:
        return Problem.LONG_LIST
    return Problem.NO_NAME if kind == "friends" and NAME_PLACEHOLDER not in question else None


def read_line(number: int, text: str) -> Entry:
    if question_answer.CELL_AND_MORE.match(text):
        cell = question_answer.QUOTED_CELL.match(text)
        return replace(read_line(number, cell[0] if cell else ""), problem=Problem.EXTRA_CELLS)
    # A spreadsheet's quoting is undone only if the whole line is one well-formed cell.
    quoted = question_answer.QUOTED_CELL.fullmatch(text)
    text = (quoted[1].replace('""', '"') if quoted else text).strip()
    if question_answer.is_comment(text):
        return Entry(number, Content(text), problem=Problem.COMMENT)
    if question_answer.lacks_answer(text):
        return Entry(number, Content(question_answer.unescape(text)), problem=Problem.NO_ANSWER)
    match question_answer.possible_separators(text):
        case []:
            return Entry(number, Content(text), problem=Problem.NO_SEPARATOR)
        case [separator]:
            line = Entry(number, Content(*question_answer.split_at(text, separator)))
            is_key = question_answer.is_letter(line.answer) and not quoted
            return table_entries.with_own_options(line) if is_key else line
    return Entry(number, Content(text), problem=Problem.SEVERAL_SEPARATORS)


def _judged(line: Entry, kind: str) -> Entry:
    return replace(line, problem=line.problem or problem_of(line.content, kind))


def _read_workbook(data: bytes, file_format: str, layout: Layout) -> tuple[list[Entry], Shape]:
    sheet = workbooks.read(data, file_format, layout.sheet)
    layout = replace(layout, sheet=sheet.number)
    rows = [row for row in sheet.rows if not row.problem]
    try:
        if 2 * sum(len(row.filled) > 1 for row in rows) > len(rows) or tables.heading_of(rows):
            lines, shape = table_entries.read(sheet.rows, layout)
        else:
            texts = {row.line: "\t".join(row.cells) for row in sheet.rows}
            lines, shape = _read_text([texts.get(n + 1, "") for n in range(max(texts))], layout)
    except UnreadableFileError as error:
        shape = replace(error.shape, layout=layout, sheets=sheet.names)
        raise UnreadableFileError(error.refusal, shape) from None
    return lines, replace(shape, sheets=sheet.names)


def _read_text(texts: list[str], layout: Layout) -> tuple[list[Entry], Shape]:
    if rows := columns.split(texts):
        return table_entries.read(rows, layout)
    lines = list(_read_lines(texts))
    if 2 * sum(map(_lacks_separator, lines)) > len(lines):
        raise UnreadableFileError(columns.diagnose(texts))
    return _arrange_sides(lines, layout)


def _read_lines(texts: list[str]) -> Iterator[Entry]:
    texts = question_answer.without_empty_cells([clean(text) for text in texts])
    texts = question_answer.with_whole_cells(texts)
    if question_answer.is_numbered(texts):
        texts = [cells.unnumbered(text) for text in texts]
    lines = (read_line(number, text) for number, text in enumerate(texts, 1) if text)
    # An export quotes every line that starts like a label, and so keeps it.
    has_labels = any(map(pairs.QUESTION_SIDE.match, texts))
    return map(table_entries.without_labels, lines) if has_labels else lines


def _arrange_sides(lines: list[Entry], layout: Layout) -> tuple[list[Entry], Shape]:
    """The two sides of `question#answer` lines are a table's columns too."""
    top = [line for line in lines if not line.problem][: tables.MAX_TITLE_ROWS]
    if not top:
        return lines, Shape(layout)
    rows = [Row(line.line, [line.question or "–", line.answer or "–"]) for line in top]
    if layout.has_heading is None and tables.is_vocabulary(rows):
        layout = replace(layout, has_heading=True)
    shape = tables.arrange(rows[:1], layout).shape
    if shape.layout.has_heading:
        lines[lines.index(top[0])] = replace(top[0], problem=Problem.HEADER)
    if shape.layout.columns == (1, 0):
        lines = [
            line if line.problem else Entry(line.line, Content(line.answer, line.question))
            for line in lines
        ]
    return lines, shape


def _doubt_languages(lines: list[Entry]) -> list[Entry]:
    """Two languages in the first row may be headings, though the rows below did not settle it."""
    first = next((line for line in lines if not line.problem), None)
    if not (first and headings.are_languages(first.content.sides)):
        return lines
    return [replace(x, problem=Problem.UNSURE_HEADER) if x is first else x for x in lines]


def _skip_title(lines: Iterable[Entry]) -> Iterator[Entry]:
    above_questions = True
    for line in lines:
        if above_questions and _lacks_separator(line) and not line.question.endswith("?"):
            yield replace(line, problem=Problem.TITLE)
        else:
            above_questions &= line.problem in (Problem.TITLE, Problem.COMMENT)
            yield line


def _skip_repeats(lines: Iterable[Entry]) -> Iterator[Entry]:
    seen = set()
    for line in lines:
        if line.problem:
            yield line
        elif (sides := line.content.sides) in seen:
            yield replace(line, problem=Problem.REPEAT)
        else:
            seen.add(sides)
            yield line


def _lacks_separator(line: Entry) -> bool:
    return line.problem in (Problem.NO_SEPARATOR, Problem.ONE_CELL)
