"""What reading a file gives. Lists store problems and shapes, so these may only be added to."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from question_sets.content import Content

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_LINES = 50_000
MAX_COLUMNS = 26


class Problem(StrEnum):
    """Why a line is no question."""

    NO_SEPARATOR = "no_separator"
    SEVERAL_SEPARATORS = "several_separators"
    ONE_CELL = "one_cell"
    EXTRA_CELLS = "extra_cells"
    NO_QUESTION = "no_question"
    NO_ANSWER = "no_answer"
    LONG_QUESTION = "long_question"
    LONG_ANSWER = "long_answer"
    LONG_LIST = "long_list"
    ERROR_VALUE = "error_value"
    UNSURE_CELL = "unsure_cell"
    NO_RIGHT_OPTION = "no_right_option"
    NO_NAME = "no_name"
    NO_PICTURE = "no_picture"
    BAD_PICTURE = "bad_picture"
    PICTURE_MOMENT = "picture_moment"
    MEDIA = "media"
    UNSURE_HEADER = "unsure_header"
    TITLE = "title"
    HEADER = "header"
    COMMENT = "comment"
    REPEAT = "repeat"
    OTHER_TABLE = "other_table"


# Such lines are skipped and reported. All other problems are errors.
HARMLESS = {Problem.TITLE, Problem.HEADER, Problem.COMMENT, Problem.REPEAT, Problem.OTHER_TABLE}


class Refusal(StrEnum):
    TOO_BIG = "too_big"
    TOO_MANY_LINES = "too_many_lines"
    EMPTY = "empty"
    DOCUMENT = "document"
    WORKBOOK = "workbook"
    PDF = "pdf"
    IMAGE = "image"
    JSON = "json"
    BINARY = "binary"
    ZIP = "zip"
    ZIP_TOO_BIG = "zip_too_big"
    ZIP_WITHOUT_TABLE = "zip_without_table"
    NO_PICTURES = "no_pictures"
    MAC_ROMAN = "mac_roman"
    WIDE_TABLE = "wide_table"
    UNEVEN_TABLE = "uneven_table"
    NO_SEPARATORS = "no_separators"


class Layout(Struct, frozen=True):
    """What a person says about a file. The reader works out whatever they leave open."""

    sheet: int | None = None
    # Of the question and the answer. The sides of a `question#answer` line are 0 and 1.
    columns: tuple[int, int] | None = None
    has_heading: bool | None = None


class Shape(Struct, frozen=True):
    """What a file offers to choose from, and how it was read."""

    layout: Layout = Layout()
    sheets: tuple[str, ...] = ()
    # Each column's heading or first cell, by its index.
    columns: dict[int, str] = {}
    left_out: tuple[str, ...] = ()
    # The fields that the file has columns for. An import leaves the others as they are.
    fields: tuple[str, ...] = ()

    @property
    def sheet_name(self) -> str:
        return self.sheets[self.layout.sheet or 0]

    @property
    def has_choices(self) -> bool:
        """Whether a file that gave no questions may yet give some."""
        return len(self.sheets) > 1 or len(self.columns) > 2


class UnreadableFileError(Exception):
    """The file as a whole is of no use, so it gets one message instead of one per line."""

    def __init__(self, refusal: Refusal, shape: Shape | None = None) -> None:
        super().__init__(refusal)
        self.refusal, self.shape = refusal, shape or Shape()


class Entry(Struct, frozen=True, gc=False):
    """One line of a file. If it has a problem, its sides are a starting point for mending it."""

    line: int
    content: Content
    id: str = ""
    problem: Problem | None = None

    @property
    def question(self) -> str:
        return self.content.text

    @property
    def answer(self) -> str:
        return self.content.answer

    @property
    def text(self) -> str:
        return f"{self.question}#{self.answer}" if self.answer else self.question

    def reworded(self, **columns: str) -> Self:
        return replace(self, content=self.content._replace(**columns))


class Reading(Struct, frozen=True):
    lines: list[Entry]
    shape: Shape = Shape()

    @property
    def entries(self) -> list[Entry]:
        return [line for line in self.lines if not line.problem]

    @property
    def faults(self) -> list[Entry]:
        return [line for line in self.lines if line.problem and line.problem not in HARMLESS]

    @property
    def skips(self) -> list[Entry]:
        return [line for line in self.lines if line.problem in HARMLESS]
