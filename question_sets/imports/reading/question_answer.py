"""The `question#answer` line: its separator, escapes and spreadsheet quoting."""

import re
from collections.abc import Iterable, Sequence

from question_sets.imports.reading import cells, headings, multiple_choice, pairs

ESCAPE_OR_HASH = re.compile(r"\\[\\#]|#")
ESCAPE = re.compile(r"\\([\\#])")
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')
# A quoted `question#answer` cell, and then other cells.
CELL_AND_MORE = re.compile(r'"(?=[^#]*#[^#]*$)(?:[^"#]|"")*+#(?:[^"]|"")*+"[;,]')
ENDS_A_QUESTION = re.compile(r"\? ?#")
# A list that is copied from a chat or a wiki comes between two of these.
CODE_FENCE = re.compile(r"```\w*")
# A question that lacks its answer, and whose only `#` is that of "the #1 hit" or "C#".
HASH_WITHIN_QUESTION = re.compile(r"[^#?]*(?:(?:^| )#\d| [A-G]#(?=[ ?]))[^#]*(?<=\?)")
OPTION_LETTER = re.compile(r"\(?[a-hA-H][.)]?")
MAX_LINES_PER_CELL = 10
MAX_CHOICES = 4


def is_comment(text: str) -> bool:
    if text[:2] in ("#", "# "):
        return not ENDS_A_QUESTION.search(text)
    return bool(CODE_FENCE.fullmatch(text))


def without_empty_cells(lines: list[str]) -> list[str]:
    """A spreadsheet ends every line with a separator if it counts an empty column as used."""
    filled = [line for line in lines if line]
    for separator in ";,":
        if len(filled) > 1 and all(line.endswith(separator) for line in filled):
            return [line.rstrip(separator) for line in lines]
    return lines


def with_whole_cells(lines: list[str]) -> list[str]:
    """Move a quoted cell that holds line breaks onto its first line. Later lines keep their place.

    Only one of its lines may have a `#`, so that stray quotation marks never merge two questions.
    """
    lines = lines.copy()
    for start, line in enumerate(lines):
        if not (line.startswith('"') and line.count('"') % 2):
            continue
        ahead = lines[start + 1 : start + MAX_LINES_PER_CELL]
        height = next((count for count, text in enumerate(ahead, 2) if text.count('"') % 2), 1)
        parts = lines[start : start + height]
        cell = " ".join(filter(None, parts))
        if sum("#" in part for part in parts) == 1 and QUOTED_CELL.fullmatch(cell):
            lines[start : start + height] = [cell, *[""] * (height - 1)]
    return lines


def possible_separators(line: str) -> list[int]:
    """The index of the `#` that separates or, where the rules leave it open, of each that might."""
    hashes = [match.start() for match in ESCAPE_OR_HASH.finditer(line) if match[0] == "#"]
    if len(hashes) < 2:
        return hashes

    after_question_mark = [at for at in hashes if line.endswith("?", 0, at)]
    if len(after_question_mark) == 1:
        return after_question_mark

    neighbours = {at: line[max(at - 1, 0) : at] + line[at + 1 : at + 2] for at in hashes}
    spaced = [at for at in hashes if neighbours[at] == "  "]
    inside_text = any(len(pair) == 2 and " " not in pair for pair in neighbours.values())
    if len(spaced) == 1 and not inside_text:
        return spaced

    after_question = [at for at in hashes if line.endswith(("?", "? "), 0, at)]
    return after_question if len(after_question) == 1 else hashes


def lacks_answer(line: str) -> bool:
    return line.endswith("?") and bool(HASH_WITHIN_QUESTION.fullmatch(line))


def is_letter(answer: str) -> bool:
    """Whether it may name one of the question's options. In a quoted line it never does."""
    return len(answer) < 4 and bool(OPTION_LETTER.fullmatch(answer))


def split_at(line: str, separator: int) -> tuple[str, str]:
    return unescape(line[:separator]), unescape(line[separator + 1 :])


def choices(line: str) -> list[tuple[str, str]]:
    """What a line with an unclear separator might mean."""
    splits = (split_at(line, at) for at in possible_separators(line)[:MAX_CHOICES])
    return [sides for sides in splits if all(sides)]


def join(question: str, answer: str) -> str:
    """The line that reads back as exactly this question and answer."""
    line = f"{_escape(question)}#{_escape(answer)}"
    if lacks_answer(line):
        line = f"{_escape(question)} # {_escape(answer)}"
    if QUOTED_CELL.fullmatch(line) or CELL_AND_MORE.match(line) or line.endswith((";", ",")):
        return _quote(line)
    is_key = is_letter(answer) and multiple_choice.within_question(question, answer)
    return _quote(line) if is_key or pairs.QUESTION_SIDE.match(line) else line


def write(questions: Iterable[tuple[str, str]]) -> str:
    """The file that reads back as exactly these questions and answers."""
    sides = list(questions)
    lines = [join(*each) for each in sides]
    if is_numbered(lines):
        lines[-1] = _quote(lines[-1])
    if sides and _may_be_heading(sides[0]):
        lines.insert(0, "question#answer")
    return "".join(f"{line}\n" for line in lines)


def is_numbered(lines: list[str]) -> bool:
    questions = [line for line in lines if "#" in line and not is_comment(line)]
    if questions and _may_be_heading(questions[0].split("#", 1)):
        del questions[0]
    return cells.are_numbered(questions) and not any(
        cells.unnumbered(line).startswith("#") for line in questions
    )


def _may_be_heading(sides: Sequence[str]) -> bool:
    return headings.is_heading(sides) or headings.are_languages(sides)


def _quote(line: str) -> str:
    return '"{}"'.format(line.replace('"', '""'))


def _escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("#", "\\#")


def unescape(text: str) -> str:
    return (ESCAPE.sub(r"\1", text) if "\\" in text else text).strip()
