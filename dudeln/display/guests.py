"""Who is in the room, and what they have asked of the host or of each other."""

from msgspec import Struct

from dudeln.display.people import Person, person
from dudeln.display.regions import BLANK, Region, Regions
from dudeln.rules import handover, names, seats
from dudeln.rules.state import Member, Role, State

LATECOMERS_OFFERED = 3


class Guest(Region, frozen=True):
    id: int
    person: Person
    is_bot: bool
    can_admit: bool
    can_excuse: bool
    can_host: bool
    can_remove: bool
    has_left: bool


class Guests(Region, frozen=True):
    ids: tuple[int, ...]
    more: int
    links_to_all: bool


class UnreadName(Struct, frozen=True):
    id: int
    text: str
    member: int
    person: Person  # As everybody sees them meanwhile.


class WaitingNames(Region, frozen=True):
    names: tuple[UnreadName, ...]


class OwnWaitingName(Region, frozen=True):
    name: str
    person: Person


class Requests(Region, frozen=True):
    """What waits for this viewer's decision."""

    claims: tuple[tuple[int, str, bool], ...]  # Each with whether the seat is the viewer's own.
    takeover: tuple[int, str] | None
    latecomers: tuple[tuple[int, str], ...]
    waiting: int  # How many spectators could have a seat, listed or not.
    unread_names: int  # A shared screen says only how many there are.


def takeover(state: State, member: Member | None) -> str:
    """Whether this member is `offered` to take over as host, or has `asked` to."""
    if (
        member is None
        or member.role is not Role.PLAYER
        or state.presenter
        or member.id == state.host
    ):
        return ""
    if state.takeover:
        return "asked" if state.takeover.member == member.id else ""
    return "offered"


def listing(state: State, most: int | None = None, *, links_to_all: bool = False) -> Regions:
    """Players come first. Those who have left come last, since their names may still be shown."""
    host = state.acting_host
    named = [
        member
        for member in state.members
        if not member.is_removed
        and (member.browser or member.role is not Role.GONE or seats.is_ranked(state, member))
    ]
    named.sort(key=lambda each: (each.role is not Role.PLAYER, each.role is Role.GONE))
    listed = named[:most]

    def guest(member: Member) -> Guest:
        is_other_person = member.role is Role.PLAYER and not member.is_bot and member.id != host
        return Guest(
            id=member.id,
            person=person(member),
            is_bot=member.is_bot,
            can_admit=state.free_seats > 0 and member.role is Role.SPECTATOR,
            can_excuse=is_other_person and state.in_game and not member.is_away,
            can_host=is_other_person and host == state.host,
            can_remove=member.id not in (host, state.host)
            and not (member.is_bot and member.role is Role.GONE),
            has_left=member.role is Role.GONE,
        )

    guests = Guests(tuple(member.id for member in listed), len(named) - len(listed), links_to_all)
    return {"guests": guests} | {f"guest-{member.id}": guest(member) for member in listed}


def waiting_names(state: State, member: Member) -> Region:
    """The host sees all names that wait, and anyone else only their own. For phones only."""
    if member.id != state.acting_host:
        is_waiting = member.waiting_name is not None
        return OwnWaitingName(member.own_name, person(member)) if is_waiting else BLANK
    unread = tuple(
        UnreadName(name.id, name.text, owner.id, person(owner))
        for owner, name in names.waiting(state)
    )
    # Between games the empty list stays, so that the host need not unfold it for each arrival.
    is_expected = names.are_reviewed(state) and not state.in_game
    return WaitingNames(unread) if unread or is_expected else BLANK


def requests(state: State, member: Member, *, is_screen: bool) -> Region:
    is_host = member.id == state.acting_host
    if not (is_host or state.claims or state.takeover):
        return BLANK
    claims = tuple(
        (claim.id, owner.name, owner is member)
        for claim in handover.open_claims(state)
        if member.id in handover.asked_about(state, claim) and (owner := state.member(claim.member))
    )
    asker = state.member(state.takeover.member) if state.takeover else None
    asking = (asker.id, asker.name) if asker and member.id == state.host else None
    waiting = state.with_role(Role.SPECTATOR) if is_host and state.free_seats else []
    latecomers = tuple((each.id, each.name) for each in waiting[:LATECOMERS_OFFERED])
    unread_names = len(names.waiting(state)) if is_screen else 0
    if not (claims or asking or latecomers or unread_names):
        return BLANK
    return Requests(claims, asking, latecomers, min(len(waiting), state.free_seats), unread_names)
