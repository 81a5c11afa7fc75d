"""A game's results as the rows of a spreadsheet. New columns go at the end."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from dudeln.models import Player
from dudeln.storage.results import Outcome, PastOption, PastRound, Results


def rows(game: Results) -> Iterator[list[str | int]]:
    """One row for each person and each round that they were at."""
    yield [
        *(_("Round"), _("Question"), _("The truth"), _("Player"), _("Answer"), _("Picked")),
        *(_("Knew it"), _("Found the truth"), _("Points"), _("Total"), _("Role"), _("Outcome")),
        *(_("Answer picked by"), _("Answer offered to")),
        *(_("Players asked"), _("Players who found it"), _("Misled most"), _("Players misled")),
    ]
    outcomes: dict[Outcome | None, str] = {each: str(each.label) for each in Outcome}
    roles = {True: pgettext("role", "Player"), False: _("Audience")}
    # Someone who has moved on to a seat has no points from their time in the audience.
    fans = {rank.person for rank in game.audience}
    totals: Counter[tuple[Player, bool]] = Counter()
    for round_ in game.rounds:
        summary, knew = _summary(round_), set(round_.knew)
        missed = 0 if round_.could_be_found else ""
        for person, is_player, answer, pick in _moves(game, round_):
            has_found = int(pick is not None and pick.is_true)
            as_a_fan = has_found if person in fans else 0
            gain = round_.gains.get(person, 0) if is_player else as_a_fan
            totals[person, is_player] += gain
            if not person.is_removed:
                yield [
                    *(round_.number, round_.question, _text(round_.truth), person.name),
                    *(_text(answer), _text(pick)),
                    *(int(is_player and person in knew) or missed, has_found or missed),
                    *(gain, totals[person, is_player], roles[is_player]),
                    outcomes.get(round_.outcomes.get(person), ""),
                    *((len(answer.voters), answer.offered or "") if answer else ("", "")),
                    *summary,
                ]


def _summary(round_: PastRound) -> list[str | int]:
    if not round_.could_be_found:
        return ["", "", "", ""]
    bluffs = round_.most_misleading
    misled = len(bluffs[0].voters) if bluffs else 0
    return [len(round_.asked), len(round_.finders), " | ".join(map(_text, bluffs)), misled]


def _moves(
    game: Results, round_: PastRound
) -> Iterator[tuple[Player, bool, PastOption | None, PastOption | None]]:
    """Each person, whether they had a seat, their answer and their pick. The best come first."""
    answers = {author: line for line in round_.lines for author in line.authors}
    ranked = [rank.person for rank in game.standings if rank.person in round_.picks]
    for player in dict.fromkeys([*ranked, *round_.picks]):
        yield player, True, answers.get(player), round_.picks[player]
    for spectator, pick in round_.audience.items():
        yield spectator, False, None, pick


def _text(line: PastOption | None) -> str:
    return "" if line is None else line.text or _("(hidden)")
