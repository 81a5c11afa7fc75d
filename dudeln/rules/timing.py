"""What happens by itself: deadlines pass, phases complete, the game pauses and goes on."""

from enum import StrEnum, auto
from math import inf

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import actions, bulletins, formats, handover, phases, seats, timeline, variants
from dudeln.rules.bots import turns
from dudeln.rules.notices import Topic
from dudeln.rules.state import AUDIENCE, PAIR, SMALLEST_TABLE, Member, Phase, State, Timer
from dudeln.rules.world import World

# Pages send unsent first answers when their countdown ends, and those take a moment to arrive.
GRACE_SECONDS = 1
# An outage within this many seconds of a phase's end gives it fresh time.
LAST_SECONDS = 5
# A deadline that is noticed this late was missed by a server that stood still.
STALL_SECONDS = 3
FRESH_SECONDS = 15
DEADLINES_UNTIL_AWAY = 2
# Quick players and bots end no vote before the audience has had this long.
AUDIENCE_SECONDS = 15
# Once nine in ten of a crowd are done, the others have this long at most.
STRAGGLER_SECONDS = 10
DONE_FOR_EACH_STRAGGLER = 9


class PauseCause(StrEnum):
    """Why the clock stands still."""

    HOST = auto()
    SEATS = auto()
    AWAY = auto()
    REVIEW = auto()


def due_at(state: State) -> float | None:
    """When `catch_up` next has something to do."""
    of_round = [_closes_at(state), *state.round.bots_act_at.values()] if state.is_running else []
    return min([*of_round, *handover.deadlines(state)], default=None)


def catch_up(state: State, world: World) -> State:
    """Let time take effect. The same object comes back if nothing was due."""
    if state.is_running and _was_cut_short(state, world):
        fresh = Timer(world.now + FRESH_SECONDS, state.timer.length, is_fresh=True)
        state = turns.plan(replace(state, timer=fresh), world)
    due = due_at(state)
    if due is None or world.now < due:
        return state
    before = state
    if state.is_running:
        state = turns.act(state, world)
        if world.now >= _closes_at(state):
            state = phases.advance(_note_missed_deadline(state), world)
    return bulletins.post(before, settle(state, world), world.now)


def settle(state: State, world: World) -> State:
    """Pause, go on, and end every phase that waits for nobody."""
    state = seats.ensure_host(handover.settle(seats.ensure_host(state), world))
    while state.in_game:
        if _lack_of_players(state):
            # Those who were waiting for the next round may be just what is missing.
            state = seats.ensure_host(seats.seat_admitted(_paused(state, world)))
        if state.round.awaits_review and variants.of(state).is_void(state, is_over=True):
            state = phases.advance(state, world)
            continue
        if cause_of_pause(state):
            return _paused(state, world)
        if state.timer.paused_at is not None:
            ends_at = state.timer.ends_at + world.now - state.timer.paused_at
            state = turns.plan(replace(state, timer=Timer(ends_at, state.timer.length)), world)
        is_void = state.phase is not Phase.REVEAL and variants.of(state).is_void(
            state, is_over=False
        )
        if not is_void and (seconds := _seconds_to_wait(state, world)) > 0:
            timer = state.timer.with_at_most(seconds, world.now)
            return state if timer == state.timer else replace(state, timer=timer)
        state = phases.advance(state, world)
    return state


def cause_of_pause(state: State) -> PauseCause | None:
    if state.paused_by_host:
        return PauseCause.HOST
    return _lack_of_players(state) or (PauseCause.REVIEW if state.round.awaits_review else None)


def hurry(state: State, host: Member, action: actions.Hurry, world: World) -> State:
    """Jump to the reveal's next card, or to its end."""
    show, timer = timeline.of(state.round), state.timer
    passed = timer.passed(world.now)
    stops = [*(beat.starts for beat in show.beats), show.standings, show.ends]
    jump = next((stop - passed for stop in stops if stop > passed + 0.01), 0)
    return replace(state, timer=replace(timer, ends_at=timer.ends_at - jump))


def pause(state: State, host: Member, action: actions.Action, world: World) -> State:
    """Pause or resume. `settle` then stops or starts the clock."""
    pausing = isinstance(action, actions.Pause)
    if pausing == state.paused_by_host:
        raise RefusedError(Topic.NOTHING_TO_DO)
    return replace(state, paused_by_host=pausing)


def awaited(state: State) -> list[Member]:
    """Who still holds up this phase."""
    round_, moved, variant = state.round, {*done(state)}, variants.of(state)

    def owes_move(player: Member) -> bool:
        if player.is_away or player.id in moved:
            return False
        if state.phase is Phase.CHOOSING:
            return player.id == round_.chooser
        if player.is_bot:
            return player.id in round_.bots_act_at
        return state.phase is not Phase.VOTING or bool(variant.choices(player.id))

    return [player for player in state.players if owes_move(player)]


def done(state: State) -> tuple[int, ...]:
    """Who has made their move in this phase."""
    if state.phase is Phase.WRITING:
        return tuple(state.round.answers)
    if state.phase is Phase.VOTING:
        return tuple(state.round.votes)
    if state.phase is Phase.REVEAL:
        return (*state.round.ready, *(player.id for player in state.players if player.is_bot))
    return ()


def _seconds_to_wait(state: State, world: World) -> float:
    """How much longer this phase may last."""
    if state.phase is Phase.REVEAL and not state.people:
        return inf  # Bots never hurry people, not even a presenter who has only them.
    if not (missing := len(awaited(state))):
        return _seconds_for_the_audience(state, world)
    has_stragglers = state.is_crowd and len(done(state)) >= DONE_FOR_EACH_STRAGGLER * missing
    if (
        not has_stragglers
        or state.timer.is_fresh
        or variants.of(state).is_void(state, is_over=True)
    ):
        return inf
    return max(STRAGGLER_SECONDS, _seconds_for_the_audience(state, world))


def _seconds_for_the_audience(state: State, world: World) -> float:
    has_voted = state.round.audience_votes.keys()
    if state.phase is Phase.VOTING and any(
        each.id not in has_voted for each in state.with_role(*AUDIENCE)
    ):
        return AUDIENCE_SECONDS - state.timer.passed(world.now)
    return 0


def _lack_of_players(state: State) -> PauseCause | None:
    # Once the game is decided, a sore loser who walks out cannot hold up its end.
    needed = PAIR if state.game.is_for_two else SMALLEST_TABLE
    if len(state.players) < needed and not formats.of(state).is_decided(state):
        return PauseCause.SEATS
    is_anyone_here = state.people_present or (state.presenter and not state.people)
    return None if is_anyone_here else PauseCause.AWAY


def _was_cut_short(state: State, world: World) -> bool:
    """Whether people could not act at the phase's end. They are not made to pay for that."""
    was_down = world.up_since >= state.timer.ends_at - LAST_SECONDS
    return was_down or world.now - _closes_at(state) > STALL_SECONDS


def _paused(state: State, world: World) -> State:
    if state.is_paused:
        return state
    return replace(state, timer=replace(state.timer, paused_at=world.now))


def _closes_at(state: State) -> float:
    return state.timer.ends_at + (GRACE_SECONDS if state.phase is Phase.WRITING else 0)


def _note_missed_deadline(state: State) -> State:
    if state.phase not in (Phase.WRITING, Phase.VOTING):
        return state
    for player in awaited(state):
        if not player.is_bot:
            missed = player.missed_deadlines + 1
            is_away = missed >= DEADLINES_UNTIL_AWAY
            state = state.with_member(player, missed_deadlines=missed, is_away=is_away)
    return state
