"""When each part of a reveal is shown, in seconds from its start. Every screen follows this."""

from collections import Counter
from typing import NamedTuple

from dudeln.rules.game import Round, best_first

OPENING_SECONDS = 1.0
UNPICKED_SECONDS = 3.0
CARD_SECONDS = 5.0
BET_SECONDS = 4.0
STORY_SECONDS = 6.0
STANDINGS_SECONDS = 3.5
MAX_SECONDS = 35  # Without the time for bets.
READING_SECONDS = 30  # From the last card until the next round starts by itself.
FINALE_SECONDS = 30
BLUFFS_SHOWN_TO_A_CROWD = 5


class Beat(NamedTuple):
    """One card, or all the bluffs that nobody picked."""

    options: tuple[int, ...]
    starts: float
    voters: float
    authors: float
    points: float
    bets: float
    story: float
    ends: float


class Timeline(NamedTuple):
    beats: tuple[Beat, ...]
    standings: float  # The cards are over, and the scoreboard comes up in its old order.
    moves: float
    ends: float

    @property
    def by_option(self) -> dict[int, Beat]:
        """Only the options that have a card."""
        return {option: beat for beat in self.beats for option in beat.options}

    @property
    def length(self) -> float:
        """The whole phase's, with the time to read."""
        return (self.beats[-1].starts if self.beats else 0) + READING_SECONDS


def of(round_: Round) -> Timeline:
    """Unpicked bluffs go by together, the most successful comes last, and then the truth."""
    unpicked, picked = _bluffs(round_)
    truths = [option.id for option in round_.options if option.is_correct]
    bet_on = {round_.votes.get(voter) for voter in round_.all_in}

    at, beats = OPENING_SECONDS, []
    if unpicked:
        beats.append(Beat(tuple(unpicked), at, at, at, at, at, at, at + UNPICKED_SECONDS))
        at += UNPICKED_SECONDS
    story = STORY_SECONDS if round_.card.story or round_.card.truth_picture else 0
    for_bluffs = MAX_SECONDS - STANDINGS_SECONDS - at - (CARD_SECONDS + story) * len(truths)
    for option in (*picked, *truths):
        seconds = CARD_SECONDS if option in truths else min(CARD_SECONDS, for_bluffs / len(picked))
        shares = 0, 0.28, 0.56, 0.72, 0.9 if option in bet_on else 0.72
        moments = [at + share * seconds for share in shares]
        for_bets = BET_SECONDS if option in bet_on else 0
        at += seconds + for_bets + (story if option in truths else 0)
        moments += [moments[-1] + for_bets, at]
        beats.append(Beat((option,), *(round(moment, 2) for moment in moments)))
    ending = (round(at + seconds, 2) for seconds in (0, 1, STANDINGS_SECONDS))
    return Timeline(tuple(beats), *ending)


def _bluffs(round_: Round) -> tuple[list[int], list[int]]:
    """Those that nobody picked, and the others, the best last. A crowd sees only its own best."""
    picks = Counter(round_.votes.values())
    bluffs = [each for each in round_.options if not each.is_correct]
    if round_.ballots:
        best = sorted(
            (each for each in bluffs if each.authors and picks[each.id]),
            key=lambda each: best_first(picks[each.id], round_.offered(each)),
        )
        return [], [each.id for each in reversed(best[:BLUFFS_SHOWN_TO_A_CROWD])]
    ids = sorted((each.id for each in bluffs), key=picks.__getitem__)
    return [each for each in ids if not picks[each]], [each for each in ids if picks[each]]
