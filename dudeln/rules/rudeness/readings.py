"""The ways to read a text as words in Latin letters, whatever it is dressed up in."""

import re
import unicodedata
from functools import lru_cache

from config.lib.text import visible

# These stay as they are, so that "coño" is not "cono", nor "aß" "ass".
OWN_LETTERS = "äöüßñ"
LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХІЈЅавекмнорстухіјѕпгиԁһΑΒΕΖΗΙΚΜΝΟΡΤΥΧαβεικηνορτυχω¡€",  # Cyrillic and Greek.
    "ABEKMHOPCTYXIJSabekmhopctyxijsnrudhABEZHIKMNOPTYXabeiknvoptuxw!e",
)
# Unicode's names tell which letter an accented, struck, boxed or small capital one is.
LETTER_IN_NAME = re.compile(r"(?:LATIN|INDICATOR) .*(?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH|$)")
NOT_ASCII = re.compile(rf"[^\x00-\x7f{OWN_LETTERS}ÄÖÜẞÑ]")

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
PLAIN_WORD = re.compile(rf"[a-z{OWN_LETTERS}]+")
SIGN = rf"[a-z{OWN_LETTERS}\d@$+]"
# Stars around words are emphasis ("*sigh*"). Others hide letters, as the dashes of "f--k" do.
EMPHASIS = re.compile(r"(?<![\w*])(\*++)([^*]++)\1(?![\w*])")
BLANKS = re.compile(r"(?<=\b[bcdfnps])[-_#%]{2,}(?=[a-z])")
DISGUISED_WORD = re.compile(rf"{SIGN}(?:[!*]*+{SIGN})*+\**")
SPACED_LETTERS = re.compile(r"(?<!\S)\S(?: \S(?!\S)){2,}")
NUMBER = re.compile(r"(?<!\S)[\d$!*+]+(?!\S)")
STRETCH = re.compile(r"(.)\1{3,}")  # Cut to three, which bounds the work of reading it.


def readings(text: str) -> set[str]:
    """Its words, between spaces: once split at digits and capitals, once with those left in."""
    text = _in_latin(text)
    split = " ".join(PLAIN_WORD.findall(HUMP.sub(" ", text).lower()))
    starred = BLANKS.sub("**", EMPHASIS.sub(r"\2", text.lower()))
    whole = " ".join(DISGUISED_WORD.findall(starred))
    whole = NUMBER.sub("#", SPACED_LETTERS.sub(lambda run: run[0].replace(" ", ""), whole))
    return {STRETCH.sub(r"\1\1\1", f" {words} ") for words in (split, whole)}


def plain(text: str) -> str:
    """Its words in lower case, without their accents."""
    return " ".join(PLAIN_WORD.findall(_in_latin(text).lower()))


def _in_latin(text: str) -> str:
    return NOT_ASCII.sub(lambda char: _latin(char[0]), unicodedata.normalize("NFC", visible(text)))


@lru_cache(maxsize=2048)
def _latin(char: str) -> str:
    """The ASCII that a character looks like: nothing for an accent, and a space if none does."""
    if unicodedata.category(char).startswith("M"):
        return ""
    base = "".join(c for c in unicodedata.normalize("NFKD", char) if not unicodedata.combining(c))
    base = base.translate(LOOK_ALIKES)
    if base.isascii():
        return base
    named = LETTER_IN_NAME.search(unicodedata.name(char, ""))
    return named[1].lower() if named else " "
