"""Small pieces of markup that a room's regions and the pages around it repeat."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeVar

from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from config.lib.cast import face
from dudeln.display import wording
from dudeln.display.news import NewsItem
from dudeln.display.people import Person
from dudeln.rules.state import LARGEST_TABLE

NAMED_IN_A_CROWD = 5

Item = TypeVar("Item")


def slot(name: str, key: int | None = None) -> SafeString:
    """Leaves room for another region, or for what must not be cached: see `rendering.py`."""
    return SafeString(f"<slot:{name}>" if key is None else f"<slot:{name}-{key}>")


@lru_cache(maxsize=4096, typed=True)
def action(kind: str, **fields: object) -> SafeString:
    """The hidden fields of a form that sends this action."""
    markup = '<input type="hidden" name="{}" value="{}">'
    return format_html_join("", markup, [("action", kind), *fields.items()])


@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("site/cast.svg"),
        name,
    )


def chip(person: Person, mood: str = "calm") -> SafeString:
    """Anything with a name, a colour and a character."""
    return _chip(_name(person.name), person.colour, person.character, mood)


def chips(people: Iterable[Person], mood: str = "calm", most: int = LARGEST_TABLE) -> SafeString:
    named, others = first_few(people, most)
    more = format_html(' <span class="others">{}</span>', _and_more(others)) if others else ""
    return SafeString(" ".join(chip(person, mood) for person in named) + more)


def first_few(people: Iterable[Item], most: int = LARGEST_TABLE) -> tuple[list[Item], int]:
    """All of them or, if they are too many, a few and the number of the others."""
    everyone = list(people)
    named = everyone if len(everyone) <= most else everyone[: min(most - 1, NAMED_IN_A_CROWD)]
    return named, len(everyone) - len(named)


def _and_more(count: int) -> str:
    return gettext("and %(count)s more") % {"count": count}


@lru_cache(maxsize=4096)
def _chip(name: str, colour: int, character: str, mood: str) -> SafeString:
    markup = '<span class="chip" data-colour="{}">{}<bdi>{}</bdi></span>'
    return format_html(markup, colour, face(character, mood), name)


def names(people: Iterable[object], most: int = LARGEST_TABLE) -> SafeString:
    """Ana, Ben and Cleo."""
    named, others = first_few(people, most)
    *first, last = isolated = [f"<bdi>{escape(_name(name))}</bdi>" for name in named] or [""]
    if others:
        return SafeString(f"{', '.join(isolated)} {_and_more(others)}")
    parts = {"first": ", ".join(first), "last": last}
    return SafeString(gettext("%(first)s and %(last)s") % parts if first else last)


def success(picks: int, offered: int, seeks_truth: bool) -> str:
    """How one of the best answers did. `offered` is 0 at a table."""
    if offered and seeks_truth:
        phrase = gettext("fooled %(count)s of %(total)s")
    elif offered:
        phrase = gettext("picked by %(count)s of %(total)s")
    elif seeks_truth:
        phrase = ngettext("fooled one player", "fooled %(count)s players", picks)
    else:
        phrase = ngettext("one pick", "%(count)s picks", picks)
    return phrase % {"count": picks, "total": offered}


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def news(item: NewsItem) -> SafeString:
    details = {"names": names(item.names), "count": len(item.names)}
    return SafeString(wording.NEWS[item.kind] % details)


def _name(person: object) -> str:
    """Someone who was removed has none."""
    return str(person) or gettext("someone")
