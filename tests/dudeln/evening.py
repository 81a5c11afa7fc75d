"""A room with its history in the database, whose pages are read as people see them."""

import html
import re
from copy import copy
from random import Random

from django.contrib import admin
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils import timezone
from msgspec.structs import replace

from dudeln.display import rendering
from dudeln.display.scene import Scene
from dudeln.display.viewer import Viewer
from dudeln.models import Room
from dudeln.rules import actions, dispatch, scoring, timing
from dudeln.storage import history, results
from dudeln.views.results_table import rows
from question_sets.cards import Card
from tests.dudeln.rules.table import SCREEN, Table

CODE = "CODE"
FORM = re.compile(r"<form.*?</form>", re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
BUTTON = re.compile(r"<button([^>]*)>")
NAMED = re.compile(r'name="(\w+)"\s+value="([^"]*)"')
ROW = re.compile(r'data-player="([^"]*)"\s+data-score="(-?\d+)"')


class Page:
    def __init__(self, state, browser, is_screen=False):
        viewer = Viewer(browser, "en", SCREEN.origin, is_screen=is_screen)
        self.regions = Scene(CODE, state).seen_by(viewer)
        self.html = "".join(rendering.all_html(self.regions, "en").values())

    def __contains__(self, word):
        return word.lower() in self.html.lower()

    @property
    def controls(self):
        """The fields that each button would send."""
        return [
            {
                name: html.unescape(value)
                for name, value in HIDDEN.findall(form) + NAMED.findall(button)
            }
            for form in FORM.findall(self.html)
            for button in BUTTON.findall(form)
            if "disabled" not in button
        ]

    @property
    def links(self):
        return re.findall(r'<a\s[^>]*href="([^"]*)"', self.html)

    @property
    def scores(self):
        return {name: int(score) for name, score in ROW.findall(self.html)}


class Evening(Table):
    def __init__(self, seed):
        super().__init__([card(n, f"What is item {n}?") for n in range(1, 40)], seed)
        about = [card(n, "What would {name} say?") for n in range(50, 80)]
        self.deck.add("About Us", about, kind="friends")
        self.room = Room.objects.create(code=CODE, active_at=timezone.now())
        self.history_changed = False

    def rehearsal(self):
        """A copy that leaves no trace."""
        other = copy(self)
        other.room, other.rng = None, Random(0)
        return other

    def page(self, browser, is_screen=False):
        return Page(self.state, browser, is_screen)

    def send(self, browser, fields):
        """Returns whether it was carried out."""
        fields = {"round": self.state.round.id, "language": "en", **fields}
        return self.give(browser, actions.parse(fields), actions.parse_receipt(fields))

    def give(self, browser, action, receipt=dispatch.NO_RECEIPT):
        state, notice = dispatch.act(self.state, browser, action, self.world, receipt)
        self._store(state)
        return not (notice and notice.is_refusal)

    def catch_up(self):
        self._store(timing.catch_up(self.state, self.world))

    def results(self, number):
        """The results page, and the rows of the CSV."""
        game = results.read(CODE, number, None, scoring.ranked_players(self.state))
        context = {"code": CODE, "game": game}
        page = render_to_string("dudeln/results.html", context, RequestFactory().get("/"))
        heading, *lines = rows(game)
        return page, [dict(zip(heading, line, strict=True)) for line in lines]

    def in_the_admin(self):
        models = [
            each for each in Room._meta.app_config.get_models() if admin.site.is_registered(each)
        ]
        return str([list(model.objects.values_list()) for model in models])

    def _store(self, state):
        for event in state.events if self.room else ():
            history.record(self.room.pk, event)
            self.history_changed = True
        self.state = replace(state, events=()) if state.events else state


def card(number, question):
    decoys = tuple(f"decoy{number}{letter}" for letter in "abcdef")
    return Card(
        number,
        question,
        f"truth{number}z",
        decoys=decoys,
        story=f"story{number}z",
        topic=f"Topic {number % 4}",
    )
