"""The word filter: whether a text or a name is unfit for a class's screen, in any language."""

import re
import unicodedata
from collections.abc import Iterable

from config.lib.text import visible
from dudeln.rules.rudeness.lists import HARMLESS, RUDE, RUDE_ALONE, RUDE_IN_NAMES
from dudeln.rules.rudeness.readings import readings

RUDE_SIGNS = re.compile(r"[🖕卐卍࿕-࿘]|ᛋᛋ|ϟϟ")
# Whoever writes "f***" knows what it stands for. "x**2" is a power.
STARRED_OUT = re.compile(r"[a-z]\*\*(?!\d)")
# As part of a name, 88 is mostly a year of birth, and SS someone's initials.
HATE_CODES = re.compile(
    r"(?<!\d)14[\W_]*88(?!\d)|(?<![a-z])(?:(?:hh|ss|sh|ah|adolf|heil)[\W_]*[18]8(?!\d)|kkk(?!k))"
    r"|combat[\W_]*18|^[\W_]*(?:88|18[\W_]+88|ss)[\W_]*$|⚡\s*⚡|\(\(\(.+\)\)\)"
)


def is_rude(text: str) -> bool:
    return bool(RUDE_SIGNS.search(visible(text))) or any(map(_holds_rude_word, readings(text)))


def is_rude_name(name: str) -> bool:
    """Stricter, since an answer may well be about Hitler or about sex."""
    return (
        is_rude(name)
        or bool(HATE_CODES.search(unicodedata.normalize("NFKC", visible(name)).lower()))
        or any(map(_holds_rude_name, readings(name)))
    )


def _holds_rude_word(words: str) -> bool:
    if STARRED_OUT.search(words) or (0, len(words) - 1) in RUDE_ALONE.find(words):
        return True
    found = list(RUDE.find(words))
    excused = list(HARMLESS.find(words)) if found else []
    return _any_outside(found, excused)


def _holds_rude_name(words: str) -> bool:
    """A harmless word excuses a name ("Löser"), but a harmless phrase ("blue tits") does not."""
    excused = [span for span in HARMLESS.find(words) if " " not in words[slice(*span)].strip()]
    return _any_outside(RUDE_IN_NAMES.find(words), excused)


def _any_outside(found: Iterable[tuple[int, int]], excused: list[tuple[int, int]]) -> bool:
    return any(
        not any(start <= first and last <= end for start, end in excused) for first, last in found
    )
