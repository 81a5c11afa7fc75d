"""Coming in, characters, and leaving."""

from itertools import chain, count

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import actions, moderation, names, seats
from dudeln.rules.bots import turns
from dudeln.rules.notices import Topic
from dudeln.rules.state import Member, Role, State
from dudeln.rules.world import World


def join(state: State, sender: Member, action: actions.Join, world: World) -> State:
    if sender.browser in state.resting_devices:
        return seats.wake_device(state, sender.browser)
    member = state.member_at(sender.browser)
    if member and member.role is Role.GONE and seats.has_played(state, member):
        return seats.come_back(state, member)
    if member is None or member.role is Role.GONE:
        is_full = len(state.with_role(Role.SPECTATOR)) >= seats.MAX_SPECTATORS
        if is_full and not seats.may_sit_down(state):
            raise RefusedError(Topic.ROOM_FULL)
        return seats.come_in(*_arrive(state, sender, action.name or sender.own_name))
    if member.role is not Role.SPECTATOR:
        raise RefusedError(Topic.ALREADY_JOINED)
    if state.free_seats and not seats.may_sit_down(state):
        raise RefusedError(Topic.WAIT_FOR_HOST)
    return seats.seat(state, member)


def present(state: State, sender: Member, action: actions.Present, world: World) -> State:
    """Opens a new room without taking a seat."""
    state = replace(state, settings=replace(state.settings, filter=True, everyone=True))
    state, member = _arrive(state, sender, action.name)
    return seats.make_host(seats.give_role(state, member, Role.PRESENTER), member)


def watch(state: State, sender: Member, action: actions.Watch, world: World) -> State:
    if sender.browser not in state.screens:
        if state.is_shut_to(sender.browser):
            raise RefusedError(Topic.LOCKED)
        # The first keep their places, so that no visitor can push the real screen out.
        state = replace(state, screens=(*state.screens, sender.browser)[: moderation.MAX_SCREENS])
    return replace(state, screen_heard_in=state.round.id if action.sound else None)


def leave(state: State, member: Member, *_: object) -> State:
    """Of a presenter, only the device leaves."""
    if member.role is Role.PRESENTER:
        return replace(state, resting_devices=(*state.resting_devices, member.browser))
    return seats.unseat(state, member)


def choose_character(
    state: State, player: Member, action: actions.ChooseCharacter, world: World
) -> State:
    if action.character not in (player.character, *seats.free_characters(state)):
        raise RefusedError(Topic.CHARACTER_TAKEN)
    state = names.with_new_look(state, replace(player, character=action.character))
    if action.name in ("", player.own_name):
        return state
    return names.rename(state, player, actions.Rename(action.name), world)


def add_bot(state: State, host: Member, action: actions.AddBot, world: World) -> State:
    bot_names = chain(
        world.rng.sample(turns.NAMES, len(turns.NAMES)), (f"Bot {number}" for number in count(1))
    )
    name = next(name for name in bot_names if not seats.named(state, name))
    return seats.admit(*seats.add_member(state, name))


def admit(state: State, host: Member, action: actions.Admit, world: World) -> State:
    member = seats.find(state, action.member)
    if member.role is not Role.SPECTATOR:
        raise RefusedError(Topic.NOTHING_TO_DO)
    return seats.admit(state, member)


def stop_waiting(state: State, host: Member, action: actions.DontWait, world: World) -> State:
    member = seats.find_person(state, action.member)
    if member.id == host.id or member.is_away:
        raise RefusedError(Topic.NOTHING_TO_DO)
    return state.with_member(member, is_away=True)


def _arrive(state: State, sender: Member, typed: str) -> tuple[State, Member]:
    """A newcomer, or someone whom the room remembers, under the name that they have typed."""
    name = names.checked(state, typed)
    names.refuse_if_taken(state, name, sender, may_claim=True)
    if state.is_shut_to(sender.browser):
        raise RefusedError(Topic.LOCKED)
    state = seats.without_claim_of(state, sender.browser)
    if not sender.id:
        state, sender = seats.add_member(state, names.first_name_shown(state, name), sender.browser)
    return names.choose(state, sender, name)
