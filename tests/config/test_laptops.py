"""What differs on Windows and macOS, as far as it can be seen without a server."""

import re
import shlex
import sys
from pathlib import PureWindowsPath

import pytest
import segno

from config.serving import static_files, terminal

ADDRESS = "http://192.168.1.5:8000/"
ANSI_RUN = re.compile(r"\x1b\[(7|49)m( +)")


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp850"])
def test_the_qr_code_is_small_where_there_are_block_characters(encoding):
    assert "▀".encode(encoding) in terminal.qr_code(ADDRESS, encoding).encode(encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "cp932", "ascii"])
def test_elsewhere_the_same_code_is_drawn_without_them(encoding):
    lines = terminal.qr_code(ADDRESS, encoding).encode(encoding).decode("ascii").splitlines()

    is_dark = [
        [style == "49" for style, spaces in ANSI_RUN.findall(line) for _ in spaces[::2]]
        for line in lines
    ]
    assert is_dark == [list(row) for row in segno.make_qr(ADDRESS).matrix_iter(border=2)]


@pytest.mark.parametrize(
    ("shell", "program", "line"),
    [
        ("", r"C:\Users\Inés\games.exe", r"C:\Users\Inés\games.exe backup"),
        ("", r"C:\Ana O'Neil $1\games.exe", r"& 'C:\Ana O''Neil $1\games.exe' 'backup'"),
        ("", r"C:\O’Neil\games.exe", r"& 'C:\O’’Neil\games.exe' 'backup'"),
        ("PROMPT", r"C:\Dudo & Dudeln\games.exe", r'"C:\Dudo & Dudeln\games.exe" "backup"'),
        ("MSYSTEM", r"C:\Users\games.exe", r"'C:\Users\games.exe' backup"),
    ],
)
def test_on_windows_a_command_is_quoted_for_the_shell(monkeypatch, shell, program, line):
    monkeypatch.setattr("os.environ", {shell: "set"})
    monkeypatch.setattr("sys.platform", "win32")

    assert terminal.command_line([program, "backup"]) == line


def test_a_printed_command_works_in_any_folder(monkeypatch, tmp_path):
    (folder := tmp_path / "Ana's games").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("sys.argv", ["manage.py", "serve"])

    words = shlex.split(terminal.invocation("backup"))

    assert words == [sys.executable, str(folder / "manage.py"), "backup"]


def test_htmx_is_left_alone_when_its_path_has_backslashes(monkeypatch):
    monkeypatch.setattr(static_files, "Path", PureWindowsPath)
    convert = static_files.HashedStorage().url_converter(r"django_htmx\htmx.js", {})

    assert re.sub(".+", convert, "import 'nothing'") == "import 'nothing'"
