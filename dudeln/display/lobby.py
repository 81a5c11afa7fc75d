"""What a viewer sees between games: how to join, what will be played, and how it starts."""

from msgspec import Struct

from dudeln.display import guests
from dudeln.display.regions import BLANK, Region, Regions
from dudeln.display.viewer import Viewer
from dudeln.rules import formats, options, seats
from dudeln.rules.settings import Settings
from dudeln.rules.state import PAIR, Member, Phase, Role, State
from question_sets.cards import SetSummary


class Lobby(Region, frozen=True):
    code: str
    origin: str
    is_screen: bool


class Invitation(Region, frozen=True):
    code: str  # Empty if the host has hidden it.
    origin: str
    is_local: bool
    is_screen: bool


class GameOffer(Struct, frozen=True):
    name: str
    summary: str
    target: int
    rounds: int
    minutes: int
    is_picked: bool


class Setup(Region, frozen=True):
    """Nothing in it is one room's own, its links included, so that rooms share its HTML."""

    games: tuple[GameOffer, ...]
    own_list: SetSummary | None
    is_host: bool
    settings: Settings
    offered: tuple[str, ...]
    has_bots: bool
    caution: str
    asked: tuple[str, ...]  # Whom the host has chosen for questions to be about.


class Nameable(Region, frozen=True):
    people: tuple[tuple[int, str, bool], ...]  # Each with whether they are asked about.


class Controls(Region, frozen=True):
    settings: Settings
    offered: tuple[str, ...]


class Look(Region, frozen=True):
    name: str
    colour: int
    character: str


class Characters(Region, frozen=True):
    free: tuple[str, ...]


class StartControls(Region, frozen=True):
    is_rematch: bool
    is_host: bool
    host_name: str
    missing: int
    can_add_bot: bool
    can_rotate: bool
    can_seat_all: bool
    takeover: str


class Keepsake(Region, frozen=True):
    """The finale's link to the results, for someone who may open them."""

    game: int


def setup(state: State, *, is_host: bool = False) -> Region:
    """Only the host is offered the other games."""
    picked = options.picked_game(state)
    names = ("classic", "show", *(["list"] if state.own_list else [])) if is_host else (picked,)
    return Setup(
        games=tuple(_offer(state, name, is_picked=name == picked) for name in names),
        own_list=state.own_list,
        is_host=is_host,
        asked=tuple(each.name for each in options.nameable(state) if each.is_asked_about),
        settings=options.in_effect(state),
        offered=options.offered(state),
        caution=_caution(state) if is_host else "",
        has_bots=len(state.people) < len(state.players),
    )


def regions_of(code: str, state: State, viewer: Viewer, member: Member | None) -> Regions:
    """Only the host's `Setup` is among them. `Backdrop` has the one that all others share."""
    is_host = member is not None and member.id == state.acting_host
    host, has_audience = state.member(state.acting_host), bool(state.with_role(Role.SPECTATOR))
    shown: Regions = {
        "invitation": BLANK,
        "look": BLANK,
        "desk": StartControls(
            is_rematch=state.phase is Phase.FINISHED,
            is_host=is_host,
            host_name=host.name if host and not state.presenter else "",
            missing=max(0, PAIR - len(state.players)),
            can_add_bot=is_host and state.free_seats > 0,
            can_rotate=is_host and has_audience,
            can_seat_all=is_host and has_audience and not state.settings.everyone,
            takeover="" if is_host else guests.takeover(state, member),
        ),
    }
    if is_host:
        people = [(each.id, each.name, each.is_asked_about) for each in options.nameable(state)]
        shown["setup"] = setup(state, is_host=True)
        shown["nameable"] = Nameable(tuple(people)) if people else BLANK
        shown["controls"] = Controls(options.in_effect(state), options.offered(state))
    if member and not viewer.is_screen:
        free = tuple(seats.free_characters(state)) if member.role is Role.PLAYER else ()
        shown["look"] = Look(member.own_name, member.colour, member.character)
        shown["characters"] = Characters(free)
    if state.phase is Phase.FINISHED and state.game.winners:
        is_open = member and not viewer.is_screen and (is_host or state.was_at_game(member))
        shown["keepsake"] = Keepsake(state.game.number) if is_open else BLANK
    if state.phase is Phase.LOBBY or viewer.is_screen:
        code = "" if viewer.is_screen and state.is_code_hidden else code
        shown["invitation"] = Invitation(code, viewer.origin, viewer.is_local, viewer.is_screen)
    if state.phase is Phase.LOBBY:
        shown["stage"] = Lobby(code, viewer.origin, viewer.is_screen)
    return shown


def _offer(state: State, name: str, *, is_picked: bool) -> GameOffer:
    """A game that is not picked is described as it would be."""
    state = state if is_picked else options.as_game(state, name)
    game = options.next_game(state)
    shape, minutes = formats.of_game(game), options.estimated_minutes(state)
    return GameOffer(name, shape.summary, game.target, shape.rounds, minutes, is_picked)


def _caution(state: State) -> str:
    """What the host had better know of a short or plain list before it starts."""
    game = options.next_game(state)
    sets = game.settings.question_sets
    if not game.target and 0 < sum(each.size for each in sets) < formats.of_game(game).rounds:
        return "too_short"
    if sets == (state.own_list,) and len(state.people) <= PAIR <= len(state.players):
        return "needs_decoys"
    return ""
