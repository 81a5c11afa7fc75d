"""A game's standings as a square picture, which messengers can show."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten, wrap
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from config.lib.drawing import as_png
from dudeln.rules.text import visible_length
from dudeln.storage.results import Rank, Results

WIDTH, TOP, BOTTOM = 1080, 170, 870
FIGURE_WIDTH, FIGURE_HEIGHT = 150, 160
PER_ROW = 6
COLOUR_RULE = re.compile(r'\[data-colour="(\d+)"\] \{\s*--player: (#\w+)')


class Figure(NamedTuple):
    rank: Rank
    colour: str
    x: float
    y: float
    scale: float
    font_size: float


def draw(game: Results) -> bytes:
    context: dict[str, object] = {
        "game": game,
        "characters": static_text("site/cast.svg"),
        "figures": list(_figures(game.standings)),
    }
    for _, best in game.best_bluffs[:1]:
        context["quote"] = wrap(best.text, 40, max_lines=2, placeholder=" …")
        context["liars"] = shorten(", ".join(map(str, best.authors)), 45, placeholder=" …")
    return as_png(render_to_string("dudeln/results_picture.html", context))


def static_text(path: str) -> SafeString:
    return SafeString(Path(str(finders.find(path))).read_text("utf-8"))


def _figures(standings: list[Rank]) -> Iterator[Figure]:
    """The winners large in a row of their own, and the others below."""
    colours = dict(COLOUR_RULE.findall(static_text("site/cast.css")))
    winners = sum(rank.place == 1 for rank in standings[:PER_ROW])
    others = standings[winners:]
    rows = [
        standings[:winners],
        *(others[at : at + PER_ROW] for at in range(0, len(others), PER_ROW)),
    ]
    weights = [2 if row is rows[0] else 1 for row in rows]
    y: float = TOP
    for row, weight in zip(rows, weights, strict=True):
        height = (BOTTOM - TOP) * weight / sum(weights)
        for index, rank in enumerate(row):
            scale = min(height / FIGURE_HEIGHT, WIDTH / len(row) / FIGURE_WIDTH)
            x = WIDTH / 2 + (index - (len(row) - 1) / 2) * FIGURE_WIDTH * scale
            font_size = min(22, 1.6 * FIGURE_WIDTH / visible_length(rank.person.name))
            yield Figure(
                rank, colours.get(str(rank.person.colour), "#c9c9c9"), x, y, scale, font_size
            )
        y += height
