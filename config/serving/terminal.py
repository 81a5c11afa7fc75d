"""What `serve` prints in the way that this computer's terminal and shell need."""

import os
import re
import shlex
import sys
from io import StringIO
from pathlib import Path

import segno

BLOCKS = "▀▄█"
PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")


def qr_code(address: str, encoding: str) -> str:
    """Without block characters it is drawn in reverse video, at twice the size."""
    has_blocks = BLOCKS.encode(encoding, "ignore").decode(encoding) == BLOCKS
    code = StringIO()
    segno.make_qr(address).terminal(code, compact=has_blocks, border=2)
    return code.getvalue()


def invocation(command: str) -> str:
    """What to type, in any folder, for another management command of this installation."""
    program = Path(sys.argv[0]).absolute()
    interpreter = [sys.executable] if program.suffix == ".py" else []
    return command_line([*interpreter, str(program), command])


def command_line(words: list[str]) -> str:
    # Git Bash sets MSYSTEM, and cmd PROMPT. PowerShell leaves no sure sign.
    if sys.platform != "win32" or "MSYSTEM" in os.environ:
        return shlex.join(words)
    if all(map(PLAIN_ON_WINDOWS.fullmatch, words)):
        return " ".join(words)
    if "PROMPT" in os.environ:
        return " ".join(f'"{word}"' for word in words)
    # PowerShell also takes typographic quotes for quotes.
    return " ".join(["&", *("'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'" for word in words)])
