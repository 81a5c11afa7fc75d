"""Keeping words off the screen, and people out of the room."""

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import actions, events, names, scoring, seats, variants
from dudeln.rules.bots import memory, turns
from dudeln.rules.game import Option, Undone
from dudeln.rules.notices import Announcement, Topic
from dudeln.rules.rudeness import is_rude
from dudeln.rules.state import Member, Phase, State
from dudeln.rules.world import World

MAX_REMOVED_BROWSERS = 200
MAX_SCREENS = 32
SECONDS_TO_PICK_AGAIN = 10


def refuse_if_rude(state: State, text: str) -> None:
    if state.settings.filter and is_rude(text):
        raise RefusedError(Topic.RUDE)


def lock(state: State, host: Member, action: actions.Lock, world: World) -> State:
    topic = Announcement.LOCKED if action.on else Announcement.UNLOCKED
    if not action.on and len(state.screens) >= MAX_SCREENS:
        state = replace(state, screens=())  # Those that are really there say so again.
    return replace(state, is_locked=action.on).announcing(topic)


def close(state: State) -> State:
    """Nothing is left to show, to host or to fall due, and the code stays taken."""
    return state if state.is_closed else State(is_closed=True)


def hide_code(state: State, host: Member, action: actions.HideCode, world: World) -> State:
    return replace(state, is_code_hidden=action.on)


def switch_chat(state: State, host: Member, action: actions.SwitchChat, world: World) -> State:
    topic = Announcement.CHAT_ON if action.on else Announcement.CHAT_OFF
    return replace(state, is_chat_off=not action.on).announcing(topic)


def hide(state: State, host: Member, action: actions.Hide, world: World) -> State:
    """In a vote the truth can be hidden like any option, since a refusal would give it away."""
    option, is_review = state.round.option(action.option), state.round.awaits_review
    if is_review and not option.authors:
        raise RefusedError(Topic.NO_SUCH_OPTION)
    if action.on:
        return state if option.is_hidden else _hide(state, option, world)
    if not is_review or _is_by_the_removed(state, option):
        raise RefusedError(Topic.NOTHING_TO_DO)
    return state.with_option(option, is_hidden=False)


def remove(state: State, host: Member, action: actions.Remove, world: World) -> State:
    """People are mostly removed for what they wrote, so all of it goes, their name too."""
    member = seats.find(state, action.member)
    if member.id in (host.id, state.host):
        raise RefusedError(Topic.NOTHING_TO_DO if member.id == host.id else Topic.NOT_FOR_STAND_IN)
    if member.is_bot:
        state = seats.unseat(state, member)
        return _without_answer_of(state, member) if state.phase is Phase.WRITING else state
    state = names.taken_down(state.noting(events.MemberRemoved(member)), member)
    for line in state.chat:
        if line.author == member.id:
            state = state.noting(events.TakenDown("chat", line.text, member, at=line.at))
    if state.phase is not Phase.REVEAL and (answer := state.round.answers.get(member.id)):
        state = _without_answer_of(_noting_answer(state, answer, member), member)
    state = seats.unseat(state, replace(member, name="", waiting_name=None))
    state = replace(
        seats.without_claim_of(state, member.browser),
        removed_browsers=(*state.removed_browsers, member.browser)[-MAX_REMOVED_BROWSERS:],
    ).with_edited_chat(line for line in state.chat if line.author != member.id)
    for option in state.round.options:
        if not option.is_hidden and _is_by_the_removed(state, option):
            state = _hide(state, option, world)
    return scoring.without_the_removed(state)


def _is_by_the_removed(state: State, option: Option) -> bool:
    removed = {each.id for each in state.members if each.is_removed}
    return bool(option.authors) and removed.issuperset(option.authors)


def _hide(state: State, option: Option, world: World) -> State:
    for author in filter(None, map(state.member, option.authors)):
        if not (author.is_bot or author.is_removed):
            state = _noting_answer(state, option.text, author)
    state = memory.note_hidden(state, option.text)
    state = state.with_option(option, is_hidden=True)
    if state.round.awaits_review:
        return state
    state = state.announcing(Announcement.HIDDEN)
    if state.phase is Phase.REVEAL:
        return scoring.rescore(state)
    if option.is_correct:
        state = state.with_round(truth_was_withheld=True)
    return _clear_picks(state, option, world)


def _clear_picks(state: State, option: Option, world: World) -> State:
    round_ = state.round
    voters = [
        each for each, pick in (round_.votes | round_.audience_votes).items() if pick == option.id
    ]
    state = state.with_round(
        votes=_without(round_.votes, option.id),
        audience_votes=_without(round_.audience_votes, option.id),
        undone=round_.undone | dict.fromkeys(voters, Undone.PICK_HIDDEN),
    )
    if voters:
        state = replace(state, timer=state.timer.with_at_least(SECONDS_TO_PICK_AGAIN, world.now))
    return turns.plan(state, world)


def _noting_answer(state: State, text: str, author: Member) -> State:
    return state.noting(
        events.TakenDown("answer", text, author, state.round, variants.of(state).named)
    )


def _without_answer_of(state: State, member: Member) -> State:
    answers = {author: text for author, text in state.round.answers.items() if author != member.id}
    return state.with_round(answers=answers)


def _without(votes: dict[int, int], option: int) -> dict[int, int]:
    return {voter: choice for voter, choice in votes.items() if choice != option}
