"""All that a room knows, as one immutable document. It holds secrets, so no template gets it.

Stored rooms must open in later releases. A new field with a default is safe. For any other change,
a default's included, raise the format and convert the stored documents in a data migration.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from dudeln.rules.game import Game, Option, Round
from dudeln.rules.notices import Announcement
from dudeln.rules.settings import Settings
from question_sets.cards import SetSummary, Stored

PAIR = 2
SMALLEST_TABLE = 3
LARGEST_TABLE = 12
LARGEST_CROWD = 100


class Phase(StrEnum):
    LOBBY = "lobby"
    CHOOSING = "choosing"
    WRITING = "writing"
    VOTING = "voting"
    REVEAL = "reveal"
    FINISHED = "finished"


class Role(StrEnum):
    PLAYER = "player"
    ADMITTED = "admitted"  # Holds a seat, and plays from the next round.
    SPECTATOR = "spectator"
    PRESENTER = "presenter"  # Hosts without a seat.
    GONE = "gone"  # Has left or was removed, and is remembered while there is space.


SEATED = (Role.PLAYER, Role.ADMITTED)
AUDIENCE = (Role.SPECTATOR, Role.ADMITTED)


class WaitingName(Stored, frozen=True):
    """A name that only its owner and the host may see: see `names.py`."""

    id: int
    text: str


class Member(Stored, frozen=True):
    id: int
    name: str  # Empty once they are removed.
    browser: str = ""  # The hash of a browser's key. A bot has none.
    role: Role = Role.SPECTATOR
    colour: int = 0  # Colour and character come with a seat.
    character: str = ""
    missed_deadlines: int = 0
    is_away: bool = False
    likes: int = 0
    wins: int = 0
    may_ask_to_host_at: float = 0
    last_game: int = 0  # The number of the last game at which they were.
    is_asked_about: bool = False
    waiting_name: WaitingName | None = None

    @property
    def own_name(self) -> str:
        return self.waiting_name.text if self.waiting_name else self.name

    @property
    def is_bot(self) -> bool:
        return not self.browser

    @property
    def is_removed(self) -> bool:
        return not self.name


class ClaimStage(StrEnum):
    ASKS_HOST = auto()
    ASKS_EVERYONE = auto()
    DECLINED = auto()
    SEAT_MOVED = auto()  # Its browser is now the one that lost the seat.


class Claim(Stored, frozen=True):
    """A browser's "That's me". One that is settled is kept, so that the loser is told."""

    id: int
    browser: str
    member: int
    stage: ClaimStage = ClaimStage.ASKS_HOST
    ends_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.stage in (ClaimStage.ASKS_HOST, ClaimStage.ASKS_EVERYONE)


class Takeover(Stored, frozen=True):
    """A player who has asked to host, and when the host's time to say no is up."""

    member: int
    ends_at: float


class ChatLine(Stored, frozen=True):
    author: int
    name: str
    colour: int
    text: str
    at: float
    character: str = ""


class Headline(Stored, frozen=True):
    topic: Announcement
    member: int = 0


class Bulletin(Stored, frozen=True):
    """What everybody should hear of the last change that had such news."""

    number: int  # The same news twice is still news.
    at: float
    headlines: tuple[Headline, ...]


class Timer(Stored, frozen=True):
    ends_at: float = 0
    length: float = 0
    paused_at: float | None = None
    is_fresh: bool = False  # Whether it was restarted to make up for an outage.

    def left(self, now: float) -> float:
        return self.ends_at - (now if self.paused_at is None else self.paused_at)

    def passed(self, now: float) -> float:
        return self.length - self.left(now)

    def with_at_least(self, seconds: float, now: float) -> Self:
        more = max(0, seconds - self.left(now))
        return replace(self, ends_at=self.ends_at + more, length=self.length + more)

    def with_at_most(self, seconds: float, now: float) -> Self:
        less = max(0, round(self.left(now) - seconds, 3))
        return replace(self, ends_at=self.ends_at - less, length=self.length - less)


class State(Stored, frozen=True, gc=True, dict=True, weakref=True, tag_field="format", tag=3):
    phase: Phase = Phase.LOBBY
    members: tuple[Member, ...] = ()  # Whoever has been longest in their role comes first.
    last_id: int = 0
    host: int | None = None
    presenter_devices: tuple[str, ...] = ()  # Further browsers that act as the presenter.
    resting_devices: tuple[str, ...] = ()  # The presenter's browsers that have left.
    settings: Settings = Settings()
    own_list: SetSummary | None = None
    game: Game = Game()
    round: Round = Round()
    timer: Timer = Timer()
    paused_by_host: bool = False
    is_locked: bool = False
    is_closed: bool = False  # By a moderator, for good.
    is_code_hidden: bool = False
    is_chat_off: bool = False
    claims: tuple[Claim, ...] = ()
    takeover: Takeover | None = None
    removed_browsers: tuple[str, ...] = ()
    screens: tuple[str, ...] = ()  # The browsers of shared screens, which a lock spares.
    screen_heard_in: int | None = None  # The last round in which one of them played sound.
    chat: tuple[ChatLine, ...] = ()
    chat_lines_dropped: int = 0  # So that a line keeps its number when older ones go.
    chat_edits: int = 0  # How often lines have been changed or taken back.
    bulletin: Bulletin | None = None
    used_cards: dict[int, tuple[int, ...]] = {}  # By set.
    spoiled_cards: tuple[int, ...] = ()  # Their answers have been shown as bluffs.
    hidden_answers: tuple[int, ...] = ()  # Their checksums, so that none is played as a bluff.
    past_bluffs: dict[int, tuple[int, ...]] = {}  # By author, the checksums that bots remember.
    receipts: dict[str, dict[str, int]] = {}  # By browser, the last `seq` of each page.
    events: tuple[Any, ...] = ()  # See `events.py`. Storage takes them out before it saves.

    @property
    def in_game(self) -> bool:
        return self.phase not in (Phase.LOBBY, Phase.FINISHED)

    @property
    def is_paused(self) -> bool:
        return self.timer.paused_at is not None

    @property
    def is_running(self) -> bool:
        return self.in_game and not self.is_paused

    @cached_property
    def players(self) -> list[Member]:
        return self.with_role(Role.PLAYER)

    @property
    def people(self) -> list[Member]:
        """The players who are no bots."""
        return [player for player in self.players if player.browser]

    @property
    def people_present(self) -> list[Member]:
        return [player for player in self.players if player.browser and not player.is_away]

    @cached_property
    def presenter(self) -> Member | None:
        host = self.member(self.host)
        return host if host and host.role is Role.PRESENTER else None

    @property
    def seats(self) -> int:
        return LARGEST_CROWD if self.settings.everyone else LARGEST_TABLE

    @cached_property
    def free_seats(self) -> int:
        return self.seats - len(self.with_role(*SEATED))

    @property
    def is_crowd(self) -> bool:
        """Whether there are more players than a screen, or one ballot, has room for."""
        return len(self.players) > LARGEST_TABLE or bool(self.round.ballots)

    @cached_property
    def acting_host(self) -> int | None:
        """The host or, while the host is away, the longest-seated person who is not."""
        present = [person.id for person in self.people_present]
        stands_in = present and self.host not in present and not self.presenter
        return present[0] if stands_in else self.host

    def was_at_game(self, member: Member) -> bool:
        """At the game that is being played, or else at the last."""
        return member.last_game == self.game.number > 0

    def knows(self, browser: str) -> bool:
        """Whether this browser is in the room, or has been."""
        return browser in self._by_browser or browser in self.resting_devices

    def is_shut_to(self, browser: str) -> bool:
        """Whether the lock keeps this browser out. A room without a host lets anyone in."""
        return self.is_locked and self.host is not None and not self.knows(browser)

    def with_role(self, *roles: Role) -> list[Member]:
        return [member for member in self.members if member.role in roles]

    def member(self, member_id: int | None) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def member_at(self, browser: str) -> Member | None:
        return self._by_browser.get(browser)

    @cached_property
    def _by_browser(self) -> dict[str, Member | None]:
        people: dict[str, Member | None] = {
            each.browser: each for each in self.members if each.browser
        }
        people |= dict.fromkeys(self.presenter_devices, self.presenter)
        for browser in self.resting_devices:
            people.pop(browser, None)
        return people

    def with_member(self, member: Member, **changes: object) -> Self:
        changed = replace(member, **changes)
        members = tuple(changed if each.id == member.id else each for each in self.members)
        return replace(self, members=members)

    def with_option(self, option: Option, **changes: object) -> Self:
        changed = replace(option, **changes)
        options = tuple(changed if each.id == option.id else each for each in self.round.options)
        return self.with_round(options=options)

    def with_round(self, **changes: object) -> Self:
        return replace(self, round=replace(self.round, **changes))

    def with_game(self, **changes: object) -> Self:
        return replace(self, game=replace(self.game, **changes))

    def with_edited_chat(self, lines: Iterable[ChatLine]) -> Self:
        return replace(self, chat=tuple(lines), chat_edits=self.chat_edits + 1)

    def noting(self, event: object) -> Self:
        return replace(self, events=(*self.events, event))

    def announcing(self, topic: Announcement, member: int = 0) -> Self:
        return self.noting(Headline(topic, member))
