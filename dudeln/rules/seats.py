"""Giving out and taking back seats, and who hosts as a result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import events
from dudeln.rules.bots import turns
from dudeln.rules.notices import Topic
from dudeln.rules.state import LARGEST_TABLE, SEATED, Member, Phase, Role, State
from dudeln.rules.text import name_key

MAX_SPECTATORS = 200
# Spectators, players, and those who have left.
MAX_MEMBERS = 350
COLOURS = range(1, LARGEST_TABLE + 1)
CHARACTERS = (
    *("fox", "owl", "frog", "cat", "pig", "bear", "rabbit", "walrus"),
    *("octopus", "duck", "hedgehog", "llama", "ghost", "mushroom", "pretzel", "robot"),
)

Look = TypeVar("Look")


def add_member(state: State, name: str, browser: str = "") -> tuple[State, Member]:
    if len(state.members) >= MAX_MEMBERS:
        if not (past := [each for each in state.members if _may_forget(state, each)]):
            raise RefusedError(Topic.ROOM_FULL)
        state = forget(state, min(past, key=lambda each: each.last_game))
    member = Member(state.last_id + 1, name, browser)
    return replace(state, members=(*state.members, member), last_id=member.id), member


def named(state: State, name: str) -> Member | None:
    key = name_key(name)
    namesakes = (each for each in state.members if key in map(name_key, {each.name, each.own_name}))
    return next((each for each in namesakes if holds_name(state, each)), None)


def is_ranked(state: State, member: Member) -> bool:
    """Whether the finished game's standings show them."""
    return any(each.member == member.id for each in state.game.standings)


def holds_name(state: State, member: Member) -> bool:
    """Whoever has left keeps their name until their game is over, and while on its podium."""
    is_expected = is_ranked(state, member) or (state.in_game and state.was_at_game(member))
    return not member.is_removed and (member.role is not Role.GONE or is_expected)


def find(state: State, member_id: int) -> Member:
    """Someone who has left is found too, since their name may still be shown."""
    member = state.member(member_id)
    if member is None or member.is_removed:
        raise RefusedError(Topic.NO_SUCH_PERSON)
    return member


def find_person(state: State, member_id: int) -> Member:
    """A player who is no bot."""
    member = find(state, member_id)
    if member.is_bot or member.role is not Role.PLAYER:
        raise RefusedError(Topic.BOT_CANNOT if member.is_bot else Topic.NOTHING_TO_DO)
    return member


def may_sit_down(state: State) -> bool:
    """During a game the host admits people, unless nobody is there to do it."""
    is_hosted = state.presenter or state.people_present
    return state.free_seats > 0 and not (state.in_game and is_hosted)


def has_played(state: State, member: Member) -> bool:
    """Whether they have had a seat in the game that is being played."""
    return state.in_game and member.colour > 0 and state.was_at_game(member)


def update(state: State, member: Member) -> State:
    return state.with_member(member).noting(events.MemberChanged(member))


def give_role(state: State, member: Member, role: Role) -> State:
    """The member goes to the end, behind those who have been longer in their role."""
    last_game = state.game.number if state.in_game else member.last_game
    moved = replace(member, role=role, is_away=False, missed_deadlines=0, last_game=last_game)
    others = tuple(other for other in state.members if other.id != member.id)
    return replace(state, members=(*others, moved)).noting(events.MemberChanged(moved))


def free_characters(state: State) -> Sequence[str]:
    """A crowd has to share them."""
    taken = [member.character for member in state.with_role(*SEATED)]
    return CHARACTERS if state.is_crowd else _rarest(CHARACTERS, taken)


def _rarest(looks: Sequence[Look], taken: Iterable[Look]) -> list[Look]:
    uses = Counter(taken)
    fewest = min(uses[look] for look in looks)
    return [look for look in looks if uses[look] == fewest]


def seat(state: State, member: Member, role: Role = Role.PLAYER) -> State:
    if not state.free_seats:
        raise RefusedError(Topic.NO_SEAT)
    seated = state.with_role(*SEATED)
    colours = _rarest(COLOURS, (other.colour for other in seated))
    characters = _rarest(CHARACTERS, (other.character for other in seated))
    # Someone who has left may come back, or still have an answer on the table.
    recent = [each for each in state.members if each.last_game == state.game.number]
    kept = {look for other in recent for look in (other.colour, other.character)}
    if member.colour not in colours:
        member = replace(member, colour=min(colours, key=kept.__contains__))
    if member.character not in characters:
        member = replace(member, character=min(characters, key=kept.__contains__))
    return give_role(state, member, role)


def admit(state: State, member: Member) -> State:
    """Seat a newcomer: from the next round, if one is being played."""
    return seat(state, member, Role.ADMITTED if state.in_game else Role.PLAYER)


def admit_all(state: State) -> State:
    for spectator in state.with_role(Role.SPECTATOR)[: state.free_seats]:
        state = admit(state, spectator)
    return state


def fit(state: State) -> State:
    """The number of seats has changed. Bots lose theirs first, and then whoever came last."""
    if state.free_seats >= 0:
        return admit_all(state) if state.settings.everyone else state
    leaving = [player for player in reversed(state.players) if player.id != state.host]
    for player in sorted(leaving, key=lambda each: not each.is_bot)[: -state.free_seats]:
        state = _vacate(state, player)
    for player in state.players:  # A crowd's looks repeat, and a table's must not.
        state = seat(give_role(state, player, Role.SPECTATOR), player)
    return state


def _vacate(state: State, player: Member) -> State:
    player = replace(player, colour=0, character="")
    return unseat(state, player) if player.is_bot else give_role(state, player, Role.SPECTATOR)


def seat_admitted(state: State) -> State:
    for member in state.with_role(Role.ADMITTED):
        state = state.with_member(member, role=Role.PLAYER)
    return state


def come_in(state: State, member: Member) -> State:
    """To a seat, or else to the audience."""
    if may_sit_down(state):
        return seat(state, member)
    return give_role(state, replace(member, colour=0, character=""), Role.SPECTATOR)


def come_back(state: State, member: Member) -> State:
    if not has_played(state, member):
        return come_in(state, member)
    if not state.free_seats:
        return give_role(state, member, Role.SPECTATOR)
    # A reveal's scoreboard may be the last, and someone who missed it cannot win.
    has_missed = state.phase is Phase.REVEAL and member.id not in state.round.players
    return seat(state, member, Role.ADMITTED if has_missed else Role.PLAYER)


def wake_device(state: State, browser: str) -> State:
    resting = tuple(each for each in state.resting_devices if each != browser)
    return replace(state, resting_devices=resting)


def rotate(state: State) -> State:
    """Whoever has waited longest gets a seat: a free one, a bot's, or the longest-held."""
    leaving = [player for player in state.players if player.id != state.host]
    leaving.sort(key=lambda player: not player.is_bot)
    for spectator in state.with_role(Role.SPECTATOR)[: state.free_seats + len(leaving)]:
        if not state.free_seats:
            state = _vacate(state, leaving.pop(0))
        state = seat(state, spectator)
    return state


def unseat(state: State, member: Member) -> State:
    """A person is remembered, with score and wins. A bot is kept only while a game shows it."""
    state = turns.cancel(update(state, replace(member, role=Role.GONE)), member.id)
    is_shown = state.in_game or is_ranked(state, member)
    return forget(state, member) if member.is_bot and not is_shown else state


def forget(state: State, *members: Member) -> State:
    ids = {member.id for member in members}
    staying = tuple(member for member in state.members if member.id not in ids)
    return replace(state, members=staying)


def is_claimable(member: Member) -> bool:
    return not (member.is_bot or member.is_removed or member.role is Role.PRESENTER)


def is_free_browser(state: State, browser: str) -> bool:
    """Whether it may become somebody else's."""
    member = state.member_at(browser)
    return _may_forget(state, member) if member else not state.knows(browser)


def free_browser(state: State, browser: str) -> State:
    """The browser's member stays on record, so that the host can take their name off a podium."""
    member = state.member_at(browser)
    return state.with_member(member, browser=f"lost {member.id}") if member else state


def _may_forget(state: State, member: Member) -> bool:
    return member.role is Role.GONE and not has_played(state, member)


def without_claim_of(state: State, browser: str) -> State:
    return replace(state, claims=tuple(each for each in state.claims if each.browser != browser))


def make_host(state: State, member: Member) -> State:
    return replace(state, host=member.id, takeover=None, presenter_devices=(), resting_devices=())


def ensure_host(state: State) -> State:
    """When the host has left, the longest-seated person takes over."""
    people = state.people
    if state.presenter or any(person.id == state.host for person in people):
        return state
    return make_host(state, people[0]) if people else replace(state, host=None, takeover=None)
