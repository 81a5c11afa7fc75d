"""The stage at the end of a game."""

from msgspec import Struct

from dudeln.display import scores
from dudeln.display.people import People, Person, person
from dudeln.display.regions import Region
from dudeln.rules import variants
from dudeln.rules.game import NO_SET, Standing
from dudeln.rules.scoring import QUOTES_KEPT
from dudeln.rules.state import LARGEST_TABLE, State
from dudeln.rules.text import capitalised

CHART_WIDTH, CHART_HEIGHT = 300, 140


class Finisher(Struct, frozen=True):
    person: Person
    place: int
    score: int
    line: str  # The points of their line in the chart, if it has room for them.


class Honour(Struct, frozen=True):
    """An award, or one of the best bluffs."""

    kind: str
    people: People
    count: int
    quote: str = ""
    offered: int = 0  # How many voters of a crowd could pick it.


class Finished(Region, frozen=True):
    round: int
    ending: str
    winners: tuple[str, ...]
    audience_winners: tuple[str, ...]
    finishers: tuple[Finisher, ...]
    awards: tuple[Honour, ...]
    best_bluffs: tuple[Honour, ...]
    seeks_truth: bool
    rounds: int
    lowest: int
    highest: int


def stage(state: State) -> Finished:
    game = state.game
    people = {standing.member: person(standing) for standing in game.standings}
    is_crowd = len(game.standings) > LARGEST_TABLE
    charted = game.standings[: scores.CROWD_RANKED] if is_crowd else game.standings
    totals = [total for standing in charted for total in standing.totals]
    lowest, highest = min([0, *totals]), max([1, *totals])
    audience = scores.audience_ranking(state)

    def named(members: tuple[int, ...]) -> People:
        return tuple(people[member] for member in members if member in people)

    quotes = [
        Honour(
            "bluff",
            named(each.authors),
            each.fooled,
            capitalised(each.text, each.language),
            each.offered,
        )
        for each in game.quotes
    ]
    awards = [Honour(each.kind, named(each.members), each.count) for each in game.awards]
    return Finished(
        round=state.round.id,
        ending=game.ending or "",
        winners=tuple(standing.name for standing in game.winners),
        audience_winners=tuple(name for name, score in audience if score == audience[0][1]),
        finishers=tuple(
            Finisher(
                person(each),
                each.place,
                each.totals[-1],
                _line(each, lowest, highest) if each in charted else "",
            )
            for each in game.standings
        ),
        awards=tuple(award for award in awards if award.people),
        best_bluffs=tuple(quote for quote in quotes if quote.people)[:QUOTES_KEPT],
        seeks_truth=variants.for_set(game.settings, NO_SET).seeks_truth,
        rounds=len(game.earnings),
        lowest=lowest,
        highest=highest,
    )


def _line(standing: Standing, lowest: int, highest: int) -> str:
    step = CHART_WIDTH / max(1, len(standing.totals) - 1)
    scale = CHART_HEIGHT / (highest - lowest)
    return " ".join(
        f"{index * step:.1f},{(highest - total) * scale:.1f}"
        for index, total in enumerate(standing.totals)
    )
