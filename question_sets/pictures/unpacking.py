"""Takes a zip of a table and its pictures apart. It runs in a process of its own."""

import unicodedata
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from question_sets.imports.reading import results
from question_sets.imports.reading.results import Refusal
from question_sets.pictures import shrinking
from question_sets.pictures.shrinking import Shrunk

TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
PLAIN_TEXT = (".txt", ".md")


class Allowance(NamedTuple):
    megabytes: int  # Of the zip.
    unpacked_megabytes: int
    files: int
    seconds: int


class Source(NamedTuple):
    table: bytes = b""
    # For a zip: by path, each picture's stored name, which is empty if the file is unusable.
    names: dict[str, str] | None = None
    pictures: tuple[Shrunk, ...] = ()


def unpack(file: bytes, allowance: Allowance) -> Source | Refusal:
    try:
        with ZipFile(BytesIO(file)) as archive:
            return _unpack(archive, allowance)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return Refusal.ZIP


def plain_path(path: str) -> str:
    """The same however a computer or a person spells it."""
    return unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()


def _unpack(archive: ZipFile, allowance: Allowance) -> Source | Refusal:
    members = {_path(each): each for each in archive.infolist() if not each.is_dir()}
    members = {path: each for path, each in members.items() if not _is_clutter(path)}
    # Only with these methods does Python unpack no more than it is asked for.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members.values()):
        return Refusal.ZIP
    unpacked_bytes = sum(each.file_size for each in members.values())
    if len(members) > allowance.files or unpacked_bytes > allowance.unpacked_megabytes * 2**20:
        return Refusal.ZIP_TOO_BIG
    tables = [path for path in members if path.endswith(TABLES)]
    tables = tables or [path for path in members if path.endswith(PLAIN_TEXT)]
    if len(tables) != 1:
        return Refusal.ZIP_WITHOUT_TABLE
    table = _read(archive, members.pop(tables[0]), results.MAX_BYTES)
    if len(table) > results.MAX_BYTES:
        return Refusal.TOO_BIG
    names, pictures = dict.fromkeys(members, ""), []
    for path, member in members.items():
        shrunk = shrinking.shrink(_read(archive, member, shrinking.MAX_BYTES))
        if isinstance(shrunk, Shrunk):
            names[path] = shrunk.name
            pictures.append(shrunk)
    return Source(table, names, tuple(pictures))


def _read(archive: ZipFile, member: ZipInfo, max_bytes: int) -> bytes:
    with archive.open(member) as file:
        return file.read(max_bytes + 1)


def _path(member: ZipInfo) -> str:
    """Macs write names in UTF-8 without saying so, and Python then reads them as CP437."""
    try:
        return plain_path(member.filename.encode("cp437").decode())
    except UnicodeError:
        return plain_path(member.filename)


def _is_clutter(path: str) -> bool:
    """What macOS and office programs put beside people's files."""
    return path.startswith("__macosx/") or PurePosixPath(path).name.startswith((".", "~$"))
