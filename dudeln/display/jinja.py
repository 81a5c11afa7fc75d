"""Regions are rendered after every move, so they use Jinja2, which is quicker than Django."""

import re
from collections.abc import Iterator, MutableMapping
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from config.lib import cast
from dudeln.display import markup, wording
from dudeln.rules.settings import CHOICES, SWITCH
from question_sets.models import REASONS
from question_sets.templatetags.question_sets import sources

FILTERS = (
    markup.chip,
    markup.chips,
    cast.face,
    markup.first_few,
    markup.names,
    markup.news,
    markup.signed,
    sources,
)
FUNCTIONS = markup.action, markup.icon, markup.slot, markup.success, reverse, static

# Asking Django for the active language would take longer than translating a phrase.
_language: ContextVar[str] = ContextVar("language")


class SingleSpaces(Extension):
    """The templates' indentation is not sent to every phone after every move."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for line, kind, text in stream:
            yield Token(line, kind, re.sub(r"\s+", " ", text) if kind == "data" else text)


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render copies them, and Jinja's own chain of dictionaries is slow to copy."""
        return {**self.globals, **(d or {})}


def render(name: str, values: dict[str, object], language: str) -> str:
    if translation.get_language() != language:
        # A request has activated its language already, and a push has a context of its own.
        translation.activate(language)
    _language.set(language)
    return _template(name).render(values)


@cache
def _template(name: str) -> jinja2.Template:
    return environment().get_template(name)


@cache
def environment() -> jinja2.Environment:
    engine = Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_DIRS),
        extensions=[SingleSpaces],
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    engine.filters.update({each.__name__: each for each in FILTERS})
    engine.globals.update({each.__name__: each for each in FUNCTIONS})
    # Jinja's i18n extension would look each phrase up anew in every render.
    engine.globals.update(_=_translated, ngettext=_counted)
    engine.globals.update(wording=wording, CHOICES=CHOICES, REASONS=REASONS, SWITCH=SWITCH)
    engine.globals["pictures"] = engine.get_template("dudeln/regions/pictures.jinja").module
    engine.globals["parts"] = engine.get_template("dudeln/regions/parts.jinja").module
    return engine


def forget_templates() -> None:
    _template.cache_clear()
    environment.cache_clear()


def _translated(text: str, **values: object) -> Markup:
    phrase = _phrase(text, _language.get())
    return phrase % values if "%" in phrase else phrase


def _counted(one: str, many: str, number: int, /, **values: object) -> Markup:
    return Markup(translation.ngettext(one, many, number)) % values  # noqa: S704


@lru_cache(maxsize=1024)
def _phrase(text: str, language: str) -> Markup:
    return Markup(translation.gettext(text))  # noqa: S704
