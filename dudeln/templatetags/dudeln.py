"""Small pieces of markup that a room's templates repeat."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from urllib.parse import urlsplit

from django import template
from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dudeln.display import wording
from dudeln.display.regions import Person
from dudeln.rules.notices import Announcement
from dudeln.rules.options import CHOICES
from question_sets.cards import LIST_SEPARATOR
from question_sets.models import REASONS, Kind

register = template.Library()
register.filter(wording.describe)
register.filter(wording.set_name)

CHARACTERS = {
    "fox": _("Fox"),
    "owl": _("Owl"),
    "frog": _("Frog"),
    "cat": _("Cat"),
    "pig": _("Pig"),
    "bear": _("Bear"),
    "rabbit": _("Rabbit"),
    "walrus": _("Walrus"),
    "octopus": _("Octopus"),
    "duck": _("Duck"),
    "hedgehog": _("Hedgehog"),
    "llama": _("Llama"),
    "ghost": _("Ghost"),
    "mushroom": _("Mushroom"),
    "pretzel": _("Pretzel"),
    "robot": _("Robot"),
}


@register.simple_tag
def slot(name: str, key: int | None = None) -> SafeString:
    """Leaves room for another region, or for what must not be cached: see `rendering.py`."""
    return SafeString(f"<slot:{name}>" if key is None else f"<slot:{name}-{key}>")


@register.simple_tag
def action(kind: str, **fields: object) -> SafeString:
    """The hidden fields of a form that sends this action."""
    inputs = map(_hidden, ["action", *fields], [kind, *fields.values()])
    return SafeString("".join([slot("csrf"), *inputs]))


@lru_cache(maxsize=4096, typed=True)
def _hidden(name: str, value: object) -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', name, value)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("dudeln/icons.svg"),
        name,
    )


@register.filter
@cache
def face(character: str, mood: str = "calm") -> SafeString:
    if not character:
        return SafeString()
    markup = '<svg class="face" aria-hidden="true"><use href="{0}#{1}"/><use href="{0}#{2}"/></svg>'
    return format_html(markup, static("dudeln/cast.svg"), character, mood)


@register.filter
def chip(person: Person, mood: str = "calm") -> SafeString:
    """Anything with a name, a colour and a character."""
    return _chip(person.name, person.colour, person.character, mood)


@register.filter
def chips(people: Iterable[Person], mood: str = "calm") -> SafeString:
    return SafeString(" ".join(chip(person, mood) for person in people))


@lru_cache(maxsize=4096)
def _chip(name: str, colour: int, character: str, mood: str) -> SafeString:
    markup = '<span class="chip" data-colour="{}">{}<bdi>{}</bdi></span>'
    return format_html(markup, colour, face(character, mood), name)


@register.filter
def names(people: Sequence[object]) -> SafeString:
    """Ana, Ben and Cleo."""
    *first, last = [f"<bdi>{escape(name)}</bdi>" for name in people] or [""]
    parts = {"first": ", ".join(first), "last": last}
    return SafeString(gettext("%(first)s and %(last)s") % parts if first else last)


@register.filter
def sources(source: str) -> SafeString:
    return format_html_join(" · ", "{}", ([_source(each)] for each in source.split(LIST_SEPARATOR)))


def _source(source: str) -> str:
    """Only a web address becomes a link, since anyone can submit a set."""
    try:
        address = urlsplit(source)
    except ValueError:
        return source
    if address.scheme not in ("http", "https") or not address.hostname:
        return source
    link = '<a href="{}" target="_blank" rel="noreferrer nofollow">{}</a>'
    return format_html(link, source, address.hostname.removeprefix("www."))


@register.filter
def character_name(character: str) -> str:
    return str(CHARACTERS[character])


@register.filter
def kind_name(kind: str) -> str:
    return str(Kind(kind).label)


@register.filter
def bulletin(topic: Announcement, name: str) -> str:
    return str(wording.BULLETINS[Announcement(topic)]) % {"name": name}


@register.simple_tag
def choices(name: str) -> object:
    lists = {"reason": REASONS.items(), "command": wording.COMMANDS}
    return lists.get(name) or CHOICES[name].items()
