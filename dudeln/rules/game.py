"""The part of a room's state that is one game. Members are named by id throughout."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property
from itertools import chain

from config.lib.errors import RefusedError
from dudeln.rules.notices import Topic
from dudeln.rules.settings import Settings
from question_sets.cards import Card, SetSummary, Stored

NO_SET = SetSummary(0, "", "", "", "questions", 0)


class Option(Stored, frozen=True):
    """Something to vote for. Its id is its place in the round's shuffled order, from 1.

    A false one without authors is the house's.
    """

    id: int
    text: str
    authors: tuple[int, ...]
    is_correct: bool = False
    is_hidden: bool = False
    liked_by: tuple[int, ...] = ()
    counts_as_true: bool = False  # A bluff that the host has found to say the same as the truth.

    @property
    def is_true(self) -> bool:
        return self.is_correct or self.counts_as_true

    @property
    def shown_text(self) -> str:
        return "" if self.is_hidden else self.text


def weight(picks: int, offered: int) -> float:
    """What picks count for. `offered` is 0 at a table, where all have the same ballot.

    In a crowd, they count as at a table where five could be fooled.
    """
    return 5 * picks / offered if offered else picks


def best_first(picks: int, offered: int) -> tuple[float, int]:
    """The key by which bluffs are ranked. Among equals, the earlier round and option lead."""
    return -weight(picks, offered), -picks


class Undone(StrEnum):
    """Why someone's move no longer stands."""

    PICK_HIDDEN = auto()
    ANSWER_HIDDEN = auto()
    COUNTED_AS_TRUE = auto()


class Offer(Stored, frozen=True):
    """A topic to choose, with the question that would follow."""

    question_set: SetSummary
    card: Card

    @property
    def topic(self) -> str:
        return self.card.topic or self.question_set.name


class Round(Stored, frozen=True):
    id: int = 0  # Never repeats in a room.
    number: int = 0  # Counts within the game.
    question_set: SetSummary = NO_SET
    card: Card = Card(0, "", "")
    chooser: int = 0
    offers: tuple[Offer, ...] = ()  # Until one is chosen.
    subject: int = 0  # Only `variants/about_us.py` uses this.
    is_swapped: bool = False
    answers: dict[int, str] = {}
    # What has been made up, and for whom. The house has the numbers below 0.
    bluffs: dict[int, str] = {}
    knew: tuple[int, ...] = ()  # Who typed the truth.
    options: tuple[Option, ...] = ()
    awaits_review: bool = False
    left_out: tuple[Option, ...] = ()  # By the review. Only the history shows them.
    truth_was_withheld: bool = False  # It was hidden during the vote.
    # In a crowd, each voter's options. The spare ballot has the key 0.
    ballots: dict[int, tuple[int, ...]] = {}
    obliged: tuple[int, ...] = ()  # Who had a choice when voting began.
    votes: dict[int, int] = {}
    all_in: tuple[int, ...] = ()
    audience_votes: dict[int, int] = {}
    undone: dict[int, Undone] = {}
    players: tuple[int, ...] = ()  # Who sat at the table when the reveal began.
    audience: tuple[int, ...] = ()  # Who watched then.
    ready: tuple[int, ...] = ()
    bots_act_at: dict[int, float] = {}

    def option(self, option_id: int) -> Option:
        if not 1 <= option_id <= len(self.options):
            raise RefusedError(Topic.NO_SUCH_OPTION)
        return self.options[option_id - 1]

    @property
    def truth(self) -> Option | None:
        return next((each for each in self.options if each.is_correct), None)

    @property
    def finders(self) -> list[int]:
        """The players who picked the truth, or something that counts as true."""
        return [voter for voter, pick in self.votes.items() if self.option(pick).is_true]

    def pick_of(self, member: int) -> int | None:
        """The option of a player, or of someone in the audience."""
        return self.votes.get(member) or self.audience_votes.get(member)

    def voters(self, option: Option) -> list[int]:
        return [voter for voter, choice in self.votes.items() if choice == option.id]

    def offered(self, option: Option) -> int:
        """How many voters of a crowd could pick it. 0 at a table."""
        if not self.ballots:
            return 0
        holders = {voter for voter, ballot in self.ballots.items() if voter and option.id in ballot}
        return len(holders.difference(option.authors).union(self.voters(option)))

    @property
    def knowers(self) -> tuple[int, ...]:
        """Who typed the truth, or something that counts as true."""
        counted = (each.authors for each in self.options if each.counts_as_true)
        return tuple(dict.fromkeys(chain(self.knew, *counted)))


class Why(StrEnum):
    TRUTH = "truth"
    BLUFF = "bluff"
    FORFEIT = "forfeit"  # Takes a bluff's points back.
    NO_PICK = "no_pick"
    WELL_KNOWN = "well_known"  # Others found the truth about oneself.
    MATCH = "match"  # One's bluff was the truth about someone else.
    ALL_IN = "all_in"


class Earning(Stored, frozen=True, array_like=True):
    """Points are decided once, as these. A score is their sum."""

    member: int
    option: int  # 0 if it belongs to none.
    points: int
    why: Why


def total(earnings: Iterable[Earning]) -> Counter[int]:
    """By member."""
    points: Counter[int] = Counter()
    for earning in earnings:
        points[earning.member] += earning.points
    return points


class Ending(StrEnum):
    TARGET = "target"  # It was played to the end.
    NO_QUESTIONS = "no_questions"
    HOST = "host"


class Standing(Stored, frozen=True):
    """It has its own copy of the name, since its member may leave."""

    member: int
    name: str
    colour: int
    place: int
    totals: tuple[int, ...]  # The score before the first round, and after each.
    character: str = ""


class Award(Stored, frozen=True):
    kind: str
    members: tuple[int, ...]
    count: int


class BestBluff(Stored, frozen=True):
    round: int
    option: int
    text: str
    authors: tuple[int, ...]
    fooled: int
    language: str = ""
    offered: int = 0


class Game(Stored, frozen=True, gc=True, dict=True):
    number: int = 0
    settings: Settings = Settings()
    target: int = 0  # 0 if it has a number of rounds instead.
    rounds: int = 0  # Only `formats/in_order.py` uses this.
    choosers: tuple[int, ...] = ()  # Who was to choose each topic so far.
    is_for_two: bool = False
    seen_cards: tuple[int, ...] = ()  # Those that its players have seen in other rooms.
    dealt: tuple[int, ...] = ()  # The set of each question so far.
    subjects: tuple[int, ...] = ()  # Only `variants/about_us.py` uses this.
    earnings: tuple[tuple[Earning, ...], ...] = ()  # Of each revealed round.
    audience_finds: tuple[tuple[int, ...], ...] = ()  # Who in the audience found each truth.
    quotes: tuple[BestBluff, ...] = ()  # The best first.
    ending: Ending | None = None
    standings: tuple[Standing, ...] = ()
    awards: tuple[Award, ...] = ()

    @cached_property
    def scores(self) -> Counter[int]:
        return total(chain.from_iterable(self.earnings))

    @cached_property
    def audience_scores(self) -> Counter[int]:
        return Counter(chain.from_iterable(self.audience_finds))

    @property
    def successor(self) -> "Game":
        """What the room's next game starts from."""
        return Game(self.number + 1, subjects=self.subjects)

    @property
    def winners(self) -> list[Standing]:
        return [each for each in self.standings if each.place == 1 and self.earnings]
