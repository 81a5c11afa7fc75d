"""The scoreboard, each player's status on it, and the audience's ranking."""

from msgspec import Struct
from msgspec.structs import replace

from dudeln.display.people import People, Person, person
from dudeln.display.regions import BLANK, Region, Regions
from dudeln.rules import formats, scoring, timing, variants
from dudeln.rules.game import total
from dudeln.rules.state import AUDIENCE, Phase, State

AUDIENCE_RANKED = 20
SHORTEST_SCALE = 10
CROWD_RANKED = 5
STRAGGLERS_NAMED = 3


class ScoreRow(Struct, frozen=True):
    id: int
    person: Person
    score: int
    gain: int  # In the round that is being revealed.
    rank: int  # From 0, and different for all.
    place: int  # From 1, and shared by equal scores.
    wins: int
    is_bot: bool
    is_ranked: bool  # False for someone who took their seat after a game's last scoreboard.

    @property
    def before(self) -> int:
        return self.score - self.gain


class Scoreboard(Region, frozen=True):
    rows: tuple[ScoreRow, ...]
    is_scored: bool
    target: int
    top: int  # Where the bars end.
    top_before: int  # Where they end until a reveal's points are shown.
    new_leaders: tuple[str, ...]
    players: int
    seats: int
    is_excerpt: bool = False  # Only a crowd's first few, and without their statuses.


class OwnPlace(Region, frozen=True):
    """A player's own row, where the scoreboard shows only a crowd's first few."""

    row: ScoreRow
    players: int
    is_scored: bool
    is_listed: bool


class Activity(Region, frozen=True):
    activity: str
    character: str
    is_host: bool
    is_me: bool = False


class Headcount(Region, frozen=True):
    """How many of a crowd have made their move."""

    done: int
    of: int
    last_ones: People


class Audience(Region, frozen=True):
    size: int
    leaders: tuple[tuple[str, int], ...]


def audience_ranking(state: State) -> list[tuple[str, int]]:
    if not (scores := state.game.audience_scores):
        return []
    fans = scores.keys() - scoring.ranked_players(state)
    ranked = [
        (each.name, scores[each.id]) for each in state.members if each.id in fans and each.name
    ]
    return sorted(ranked, key=lambda row: -row[1])


def scoreboard(state: State) -> Scoreboard:
    """In a reveal the rows keep their old order, and the timeline moves them to their `rank`."""
    game, scores, players = state.game, state.game.scores, formats.of(state).contenders(state)
    gains = total(game.earnings[-1] if state.phase is Phase.REVEAL else ())
    finishers = {each.member for each in game.standings}
    late = {each.id for each in players if state.phase is Phase.FINISHED} - finishers
    ranked = sorted(players, key=lambda player: (player.id in late, -scores[player.id]))
    places = scoring.places({each.id: scores[each.id] for each in players if each.id not in late})
    rows = [
        ScoreRow(
            id=each.id,
            person=person(each),
            score=0 if each.id in late else scores[each.id],
            gain=gains[each.id],
            rank=rank,
            place=places.get(each.id, 0),
            wins=each.wins,
            is_bot=each.is_bot,
            is_ranked=each.id not in late,
        )
        for rank, each in enumerate(ranked)
    ]
    seat = {player.id: index for index, player in enumerate(players)}
    rows.sort(key=lambda row: (not row.is_ranked, -row.before, seat[row.id]))
    best = max((row.score for row in rows), default=0)
    leaders = [row for row in rows if row.score == best]
    was_ahead = [row for row in rows if row.before == rows[0].before]
    is_new_lead = state.phase is Phase.REVEAL and len(leaders) == 1 and leaders != was_ahead
    return Scoreboard(
        rows=tuple(rows),
        is_scored=game.number > 0,
        target=game.target,
        top=game.target or max(SHORTEST_SCALE, best),
        top_before=game.target or max([SHORTEST_SCALE, *(row.before for row in rows)]),
        new_leaders=(leaders[0].person.name,) if is_new_lead else (),
        players=len(rows),
        seats=state.seats,
    )


def excerpt(board: Scoreboard) -> Scoreboard:
    first = tuple(row for row in board.rows if row.rank < CROWD_RANKED)
    return replace(board, rows=first, is_excerpt=True)


def own_places(board: Scoreboard) -> dict[int, Region]:
    """By member."""
    has_scores = any(row.score for row in board.rows)
    return {
        row.id: OwnPlace(row, board.players, has_scores and row.is_ranked, row.rank < CROWD_RANKED)
        for row in board.rows
    }


def activities(state: State) -> dict[int, str]:
    """Someone with nothing to pick counts as busy, or the table could tell what they wrote."""
    found = {player.id: "away" for player in state.players if player.is_away}
    if not state.is_running:
        return found
    variant, present = variants.of(state), [each.id for each in state.players if not each.is_away]
    busy = {
        Phase.CHOOSING: [state.round.chooser],
        Phase.WRITING: present,
        Phase.VOTING: (each for each in present if not variant.writes_truth(each)),
    }.get(state.phase, ())
    return found | dict.fromkeys(busy, "busy") | dict.fromkeys(timing.done(state), "done")


def statuses(state: State) -> Regions:
    doing = activities(state)
    return {
        f"status-{player.id}": Activity(
            doing.get(player.id, ""), player.character, player.id == state.acting_host
        )
        for player in formats.of(state).contenders(state)
    }


def headcount(state: State) -> Region:
    doing = activities(state)
    done = sum(doing.get(player.id) == "done" for player in state.players)
    busy = [player for player in state.players if doing.get(player.id) == "busy"]
    last_ones = tuple(map(person, busy)) if len(busy) <= STRAGGLERS_NAMED else ()
    return Headcount(done, done + len(busy), last_ones)


def audience(state: State) -> Region:
    size = len(state.with_role(*AUDIENCE))
    leaders = tuple(audience_ranking(state)[:AUDIENCE_RANKED])
    return Audience(size, leaders) if size or leaders else BLANK
