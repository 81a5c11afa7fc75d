"""What was uploaded as a list: a file by itself, or a zip of a table and the pictures it names."""

from collections import defaultdict
from collections.abc import Mapping
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from config.lib import isolation
from config.lib.languages import LANGUAGES
from config.lib.text import fold
from question_sets.content import PICTURE_COLUMNS, WITH_TRUTH
from question_sets.imports.reading import results
from question_sets.imports.reading.results import (
    HARMLESS,
    Entry,
    Problem,
    Reading,
    Refusal,
    UnreadableFileError,
)
from question_sets.models import Picture
from question_sets.pictures import unpacking
from question_sets.pictures.unpacking import Allowance, Source

# A visitor's list is full at 30 MB, so its export fits.
ON_A_PAGE = Allowance(megabytes=31, unpacked_megabytes=100, files=2000, seconds=40)
ON_THE_COMMAND_LINE = Allowance(megabytes=500, unpacked_megabytes=1000, files=50_000, seconds=3600)
TABLE, FOLDER = "questions.csv", "pictures/"
# Workbooks and other office documents are zips too, and have one of these files.
OFFICE_FILES = (b"[Content_Types].xml", b"META-INF/manifest.xml")
# What the column `picture_shown` may say, folded, and what a line then stores.
MOMENTS = {
    fold(word): moment
    for language in LANGUAGES.values()
    for words, moment in [
        (["", *language.headings["question"]], ""),
        ([language.truth, *language.headings["answer"]], WITH_TRUTH),
    ]
    for word in words
}


def source_of(file: IO[bytes], allowance: Allowance, *, takes_pictures: bool = True) -> Source:
    """Raises `UnreadableFileError` for a zip that is of no use."""
    max_bytes = allowance.megabytes * 2**20
    data = file.read(max_bytes + 1)
    if not _is_plain_zip(data):
        return Source(data[: results.MAX_BYTES + 1])
    if not takes_pictures:
        raise UnreadableFileError(Refusal.NO_PICTURES)
    if len(data) > max_bytes:
        raise UnreadableFileError(Refusal.ZIP_TOO_BIG)
    try:
        unpacked = isolation.run(
            unpacking.unpack,
            data,
            allowance,
            seconds=allowance.seconds,
            megabytes=1024 + 4 * allowance.megabytes,
        )
    except isolation.FailedError:
        unpacked = Refusal.ZIP_TOO_BIG
    if isinstance(unpacked, Refusal):
        raise UnreadableFileError(unpacked)
    return unpacked


def _is_plain_zip(data: bytes) -> bool:
    """Only the list of files at a zip's end is searched, since a workbook may be among them."""
    end = data.rfind(b"PK\x05\x06", -(2**17))
    listing = data[int.from_bytes(data[end + 16 : end + 20], "little") :] if end >= 0 else data
    return data.startswith(b"PK\x03\x04") and not any(name in listing for name in OFFICE_FILES)


def with_pictures(reading: Reading, names: Mapping[str, str] | None) -> Reading:
    """Turn the paths in a table into the names of stored pictures. Only a zip can bring any."""
    shape = reading.shape
    may_name_them = "picture" in shape.fields or not reading.lines or len(shape.sheets) > 1
    if names and any(names.values()) and not may_name_them:
        raise UnreadableFileError(Refusal.ZIP_WITHOUT_TABLE)
    if not (columns := tuple(column for column in PICTURE_COLUMNS if column in shape.fields)):
        return reading
    if names is None:
        fields = tuple(field for field in shape.fields if field not in columns)
        lines = [replace(line, content=line.content.without_picture()) for line in reading.lines]
        return Reading(lines, replace(shape, fields=fields, left_out=shape.left_out + columns))
    # A path may leave out its folders, as long as it then fits only one picture.
    by_ending = defaultdict(set)
    for path, name in names.items():
        parts = path.split("/")
        for start in range(len(parts)):
            by_ending["/".join(parts[start:])].add(name)
    found = {ending: each.pop() for ending, each in by_ending.items() if len(each) == 1}
    found |= names
    return replace(reading, lines=[_with_picture(line, found) for line in reading.lines])


def _with_picture(line: Entry, names: Mapping[str, str]) -> Entry:
    if not (path := line.content.picture) or line.problem in HARMLESS:
        return replace(line, content=line.content.without_picture())
    name = names.get(unpacking.plain_path(path))
    moment = MOMENTS.get(fold(line.content.picture_shown))
    problem = None
    if not name:
        problem = Problem.NO_PICTURE if name is None else Problem.BAD_PICTURE
    elif moment is None:
        problem = Problem.PICTURE_MOMENT
    shown = WITH_TRUTH if moment is None else moment
    content = line.content._replace(picture=name or "", picture_shown=shown)
    return replace(line, content=content, problem=line.problem or problem)


def packed(table: bytes, names: set[str]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(TABLE, table, ZIP_DEFLATED)
        for name in sorted(names):
            archive.writestr(FOLDER + name, Picture.objects.get(name=name).data)
    return file.getvalue()
