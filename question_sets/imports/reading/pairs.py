"""Questions with their answers below them, as in `Q: …` and `A: …`."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from config.lib.text import clean
from question_sets.imports.reading import markdown, markup
from question_sets.imports.reading.headings import QUIZ_WORDS
from question_sets.imports.reading.results import Problem
from question_sets.imports.reading.rows import Row

FIRST_LINES = 100


def _any_of(labels: Iterable[str]) -> str:
    return rf"(?:{'|'.join(map(re.escape, labels))}) ?\d*"


QUESTION_LABEL = _any_of(word for each in QUIZ_WORDS for word in each.question_labels)
ANSWER_LABEL = _any_of(word for each in QUIZ_WORDS for word in each.answer_labels + each.right)
# A bullet, the signs of a Markdown heading or quotation, or a running number.
LEAD = r"(?:[-*•>#✅]+ )?(?:\d+[.)] ?)?"
LABEL_END = r"(?: ?:|[.)](?: |$))"
QUESTION = re.compile(rf"{LEAD}{QUESTION_LABEL}{LABEL_END}", re.IGNORECASE)
ANSWER = re.compile(rf"{LEAD}{ANSWER_LABEL}{LABEL_END}", re.IGNORECASE)
DASHED_LABEL = re.compile(rf"^({LEAD}(?:{QUESTION_LABEL}|{ANSWER_LABEL})) [-–—] ", re.IGNORECASE)
ANSWER_ON_SAME_LINE = re.compile(rf"(?:[,;]| #|(?<=\?)#)? {ANSWER_LABEL}:", re.IGNORECASE)
# Within one line only a colon makes a label, since "F. Scott" and "A. Lincoln" are names.
QUESTION_SIDE = re.compile(rf"{LEAD}{QUESTION_LABEL} ?: ?", re.IGNORECASE)
ANSWER_SIDE = re.compile(rf"{ANSWER_LABEL} ?: ?", re.IGNORECASE)
NUMBERED = re.compile(r"(?:#+ )?\d+[.)] ")
FIRST_OPTION, SECOND_OPTION = (re.compile(rf"{LEAD}{x}[:.)] ", re.IGNORECASE) for x in "ab")
LETTER_A = re.compile(r"(?:[-*•] )?[aA][.)] ")
# A heading, a rule, a code fence, or a line such as "Explanation: …" or "Round 2".
ASIDE = re.compile(r"#+ |[-*_=]{3,}$|```|[^\W\d]+(?:: | \d\d?(?::|$))")


class Part(Enum):
    QUESTION = auto()
    ANSWER = auto()
    TEXT = auto()


def split(lines: list[str]) -> list[Row]:
    """The rows of question and answer, if the lines are such pairs."""
    top = [markup.from_markdown(line) for line in lines[:FIRST_LINES] if line.strip()]
    # Now and then, "Q - …" is a word with its meaning. On most lines, it is a label.
    if 2 * sum(bool(DASHED_LABEL.match(line)) for line in top) > len(top) > 1:
        return split([DASHED_LABEL.sub(r"\1: ", markup.from_markdown(line)) for line in lines])
    has_labels = any(map(QUESTION.match, top))
    parts = [part for _, part, _ in _parts(top, has_labels)]
    questions, answers = parts.count(Part.QUESTION), parts.count(Part.ANSWER)
    with_separator = sum("#" in line.lstrip("#") for line in top)
    if not 0 < questions <= 2 * answers or 10 * with_separator >= 9 * len(top):
        return []
    return _rows([markup.from_markdown(line) for line in lines], has_labels)


def unlabelled(question: str, answer: str) -> tuple[str, str] | None:
    """The sides of a line or row without their labels, if both have one."""
    if (first := QUESTION_SIDE.match(question)) and (second := ANSWER_SIDE.match(answer)):
        return question[first.end() :], answer[second.end() :]
    return None


def _parts(lines: list[str], has_labels: bool) -> Iterator[tuple[int, Part, str]]:
    """Without labels, a question is known by its number, its question mark or its options."""
    filled = [line for line in lines if line]
    following = iter([*filled[1:], ""])
    is_asking = False
    for number, line in enumerate(lines, 1):
        below = next(following) if line else ""
        if label := QUESTION.match(line):
            text = line[label.end() :]
            sides = [text] if ANSWER.match(below) else ANSWER_ON_SAME_LINE.split(text, 1)
            for part, side in zip([Part.QUESTION, Part.ANSWER], sides, strict=False):
                yield number, part, side
        elif (
            (label := ANSWER.match(line))
            and (has_labels or ":" in label[0])
            and not (SECOND_OPTION.match(below) and FIRST_OPTION.match(line))
        ):
            is_asking = False
            yield number, Part.ANSWER, line[label.end() :]
        elif not has_labels and (
            (label := NUMBERED.match(line))
            or line.endswith("?")
            or (not is_asking and LETTER_A.match(below))
        ):
            is_asking = True
            yield number, Part.QUESTION, line[label.end() if label else 0 :]
        else:
            yield number, Part.TEXT, line


def _rows(lines: list[str], has_labels: bool) -> list[Row]:
    """A question goes on until its answer, and an answer until an empty line or an aside."""
    pairs: list[tuple[int, list[str], list[str]]] = []
    notes = []
    question: list[str] = []
    answer: list[str] = []
    is_open = False
    for number, part, text in _parts(lines, has_labels):
        if part == Part.QUESTION or (part == Part.ANSWER and (answer or not pairs)):
            question, answer, is_open = [], [], True
            pairs.append((number, question, answer))
        if part == Part.ANSWER:
            answer.append(text)
        elif is_open and not answer:
            question.append(text)
        elif is_open and not (any(answer) and (not text or ASIDE.match(text))):
            answer.append(text)
        else:
            is_open = False
            if any(map(str.isalnum, text)):
                notes.append(markdown.note(number, text))
    rows = [Row(number, [*map(_joined, _with_letters(*sides))]) for number, *sides in pairs]
    rows = [row if row.cells[1] else row._replace(problem=Problem.NO_ANSWER) for row in rows]
    return sorted(rows + notes, key=lambda row: row.line)


def _with_letters(question: list[str], answer: list[str]) -> tuple[list[str], list[str]]:
    """Numbered options get letters, if the answer is one of their numbers."""
    if not (key := "".join(answer).strip(" .)")).isdecimal():
        return question, answer
    stem, *options = [line for line in question if line] or [""]
    letters = dict(zip("12345678"[: len(options)], "ABCDEFGH", strict=False))
    labels = [option[:3].rstrip(" .)") for option in options]
    if len(options) < 2 or labels != list(letters) or key not in letters:
        return question, answer
    return [stem, *(f"{letters[x[0]]}) {x[3:]}" for x in options)], [letters[key]]


def _joined(lines: list[str]) -> str:
    return clean(" ".join(lines))
