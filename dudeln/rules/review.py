"""The host judges answers: a presenter before the vote, and any host in the reveal."""

from functools import lru_cache

from msgspec.structs import replace
from rapidfuzz.fuzz import token_set_ratio

from config.lib.errors import RefusedError
from config.lib.text import fold
from dudeln.rules import actions, ballots, phases, scoring
from dudeln.rules.game import Option, Round, Undone
from dudeln.rules.notices import Announcement, Topic
from dudeln.rules.rudeness import is_rude_name
from dudeln.rules.state import Member, Phase, State
from dudeln.rules.world import World

SECONDS_TO_SEE_NEW_SCORES = 10
LIKELY_TRUTH_PERCENT = 60


@lru_cache(maxsize=512)  # Each decision in a review shows all answers again.
def is_doubtful(answer: str) -> bool:
    """What would not do as a name is worth a look as an answer."""
    return is_rude_name(answer)


def likeness(round_: Round, option: Option) -> float:
    """To the truth, in per cent. A hint for whoever reads the answers, and no judgement."""
    truth = round_.truth
    return token_set_ratio(fold(option.text), fold(truth.text)) if truth and truth != option else 0


def may_count_as_true(round_: Round, option: Option) -> bool:
    is_bluff = bool(option.authors) and not option.is_correct
    return is_bluff and (option.counts_as_true or not option.is_hidden) and bool(round_.truth)


def count_as_true(state: State, host: Member, action: actions.CountAsTrue, world: World) -> State:
    round_ = state.round
    if state.phase is not Phase.REVEAL and not round_.awaits_review:
        raise RefusedError(Topic.STALE)
    option = round_.option(action.option)
    if not may_count_as_true(round_, option):
        raise RefusedError(Topic.NOTHING_TO_DO)
    if option.counts_as_true == action.on:
        return state
    state = state.with_option(option, counts_as_true=action.on)
    if round_.awaits_review:
        return state
    timer = state.timer.with_at_least(SECONDS_TO_SEE_NEW_SCORES, world.now)
    state = scoring.rescore(replace(state, timer=timer))
    return state.announcing(Announcement.COUNTED if action.on else Announcement.COUNT_TAKEN_BACK)


def pass_answers(state: State, host: Member, action: actions.PassAnswers, world: World) -> State:
    """What is hidden or counts as true leaves the ballot, and its authors are told."""
    round_ = state.round
    if not round_.awaits_review:
        return state
    if round_.truth and round_.truth.is_hidden:
        # A player wrote the truth and it was hidden, so there is nothing to find.
        return phases.skip(state, host, action, world)
    left_out = tuple(each for each in round_.options if each.counts_as_true or each.is_hidden)
    undone = {
        author: Undone.COUNTED_AS_TRUE if each.counts_as_true else Undone.ANSWER_HIDDEN
        for each in left_out
        for author in each.authors
    }
    state = state.with_round(
        awaits_review=False, left_out=left_out, knew=round_.knowers, undone=undone
    )
    passed = [each for each in round_.options if each not in left_out]
    return phases.open_vote(ballots.with_options(state, passed, world.rng), world)
