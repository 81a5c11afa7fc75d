"""Reads one game back from the history."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import chain

import msgspec
from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy

from dudeln.models import Game, Player, Round
from dudeln.rules import scoring
from dudeln.rules.game import Earning, Why, best_first, total
from dudeln.rules.state import LARGEST_TABLE
from dudeln.rules.text import about, capitalised, name_key
from dudeln.storage import pictures
from question_sets.cards import Illustration

BEST_BLUFFS = 3


class Outcome(TextChoices):
    """What one person knew in one round."""

    TYPED = "typed", gettext_lazy("Typed the truth")
    FOUND = "found", gettext_lazy("Found the truth")
    MISLED = "misled", gettext_lazy("Was misled")
    NO_VOTE = "no-vote", gettext_lazy("Did not vote")

    @property
    def is_right(self) -> bool:
        return self in (Outcome.TYPED, Outcome.FOUND)


@dataclass(eq=False)
class PastOption:
    """One option of a round. Its text is empty if it was hidden."""

    text: str = ""
    authors: list[Player] = field(default_factory=list)
    voters: list[Player] = field(default_factory=list)
    offered: int = 0  # How many voters of a crowd could pick it.
    points: int = 0  # For each author who was paid.
    forfeited_by: list[Player] = field(default_factory=list)
    is_true: bool = False

    @property
    def rank(self) -> tuple[float, int]:
        return best_first(len(self.voters), self.offered)


@dataclass
class PastRound:
    number: int
    question: str
    source: str
    story: str
    picture: Illustration | None
    truth_picture: Illustration | None
    truth: PastOption | None
    could_be_found: bool  # Whether there was a truth, and it stayed on the ballot.
    bluffs: list[PastOption]  # The best first.
    knew: list[Player]  # Who typed the truth, or something that counts as true.
    abstainers: list[Player]
    gains: dict[Player, int]
    players: list[Player]
    audience: dict[Player, PastOption | None]  # With their picks.
    named: Player | None  # Who is the question's `{name}`.

    @property
    def lines(self) -> list[PastOption]:
        return [self.truth, *self.bluffs] if self.truth else self.bluffs

    @property
    def is_crowded(self) -> bool:
        return len(self.players) > LARGEST_TABLE

    @property
    def has_own_ballots(self) -> bool:
        return any(line.offered for line in self.lines)

    @property
    def leading_bluffs(self) -> list[PastOption]:
        """Of those that a crowd picked, the best and the most misleading."""
        if not self.is_crowded:
            return self.bluffs
        best = [line for line in self.bluffs[:BEST_BLUFFS] if line.voters]
        return list(dict.fromkeys(best + self.most_misleading[:BEST_BLUFFS]))

    @property
    def finders(self) -> list[Player]:
        """Who picked the truth, or something that counts as true."""
        return [voter for line in self.lines if line.is_true for voter in line.voters]

    @cached_property
    def picks(self) -> dict[Player, PastOption | None]:
        """Of everyone who had a seat, if only for a part of the round."""
        writers = (author for line in self.lines for author in line.authors)
        picks = {voter: line for line in self.lines for voter in line.voters}
        return {each: picks.get(each) for each in chain(self.players, writers, picks, self.gains)}

    @cached_property
    def outcomes(self) -> dict[Player, Outcome]:
        """Whoever typed the truth knew it, whatever they picked.

        Where it could not be found, the round counts against nobody.
        """
        typed = set(self.knew)
        outcomes = {
            person: Outcome.TYPED if person in typed else _outcome_of(pick)
            for person, pick in (self.audience | self.picks).items()
            if person != self.named
        }
        return {each: how for each, how in outcomes.items() if self.could_be_found or how.is_right}

    @cached_property
    def asked(self) -> list[Player]:
        """The players who were to find the truth. Its authors do not vote."""
        if not (self.truth and self.could_be_found):
            return []
        return [each for each in self.picks if each not in self.truth.authors]

    @cached_property
    def most_misleading(self) -> list[PastOption]:
        """Several, if they misled equally many."""
        false = [line for line in self.bluffs if self.could_be_found and not line.is_true]
        most = max((len(line.voters) for line in false), default=0)
        return [line for line in false if len(line.voters) == most > 0]


def _outcome_of(pick: PastOption | None) -> Outcome:
    if pick is None:
        return Outcome.NO_VOTE
    return Outcome.FOUND if pick.is_true else Outcome.MISLED


@dataclass
class Knowledge:
    person: Player
    outcomes: list[Outcome | None]  # For each round. None if they were not asked.

    @property
    def right(self) -> int:
        return sum(each.is_right for each in self.outcomes if each)

    @property
    def asked(self) -> int:
        return sum(map(bool, self.outcomes))


@dataclass
class Rank:
    person: Player
    place: int
    score: int


@dataclass
class Results:
    number: int
    sets: str
    started_at: datetime
    is_finished: bool
    standings: list[Rank]
    audience: list[Rank]
    rounds: list[PastRound]

    @property
    def winners(self) -> list[Player]:
        return [each.person for each in self.standings if each.place == 1 and self.rounds]

    @property
    def seeks_truth(self) -> bool:
        return any(each.truth for each in self.rounds)

    @property
    def has_own_ballots(self) -> bool:
        return any(each.has_own_ballots for each in self.rounds)

    @property
    def best_bluffs(self) -> list[tuple[PastRound, PastOption]]:
        lines = [(round_, line) for round_ in self.rounds for line in round_.bluffs]
        paid = [(round_, line) for round_, line in lines if line.text and line.points]
        return sorted(paid, key=lambda pair: pair[1].rank)[:BEST_BLUFFS]

    @cached_property
    def knowledge(self) -> list[Knowledge]:
        """By name, as on a class's list."""
        people = {person for round_ in self.rounds for person in round_.outcomes}
        return [
            Knowledge(person, [round_.outcomes.get(person) for round_ in self.rounds])
            for person in sorted(people, key=lambda each: (name_key(each.name), each.number))
            if not (person.is_bot or person.is_removed)
        ]


def numbers_seen_by(code: str, browser: str) -> list[int]:
    """The finished games at which this browser's people were."""
    people = Player.objects.filter(room__code=code, browser=browser, is_removed=False)
    numbers = set(people.values_list("number", flat=True))
    games = (
        Game.objects.filter(room__code=code).order_by("number").values_list("number", "attendees")
    )
    return [number for number, attendees in games if numbers.intersection(attendees)]


def read(
    code: str, number: int, unrevealed_round: int | None, playing: Collection[int] = ()
) -> Results:
    """Raises `Game.DoesNotExist`. A removed person has no name and no rank.

    Nobody is ranked both as a player and in the audience. Until a game has standings, its players
    are those who are `playing`.
    """
    game = Game.objects.get(room__code=code, number=number)
    rows = game.rounds.exclude(number=unrevealed_round or 0).order_by("number")
    played = list(rows.prefetch_related("answers", "votes"))
    people = _people(game, played)
    rounds = [_past_round(row, people) for row in played]
    scores = {each: score for each, _, score in game.standings}
    players = scores if game.finished_at else playing
    finds: Counter[int] = Counter()
    for spectator, pick in chain.from_iterable(each.audience.items() for each in rounds):
        if spectator.number not in players:
            finds[spectator.number] += pick is not None and pick.is_true
    return Results(
        number=number,
        sets=game.set_name,
        started_at=game.started_at,
        is_finished=game.finished_at is not None,
        standings=_ranks(scores, people),
        audience=_ranks(finds, people),
        rounds=rounds,
    )


def _people(game: Game, played: list[Round]) -> dict[int, Player]:
    """Only those whom this game names, since any number may have come and gone."""
    numbers = {each for each, *_ in game.standings}
    for row in played:
        numbers.update(
            row.players,
            row.knew,
            [row.named],
            dict(row.audience),
            (each for each, *_ in row.earnings),
        )
    movers = {answer.player_id for row in played for answer in row.answers.all()}
    movers |= {vote.player_id for row in played for vote in row.votes.all()}
    players = Player.objects.filter(Q(number__in=numbers) | Q(pk__in=movers), room=game.room_id)
    return {player.number: player for player in players}


def _ranks(scores: dict[int, int], people: dict[int, Player]) -> list[Rank]:
    staying = {each: score for each, score in scores.items() if not people[each].is_removed}
    return [
        Rank(people[each], place, scores[each]) for each, place in scoring.places(staying).items()
    ]


def _past_round(row: Round, people: dict[int, Player]) -> PastRound:
    by_pk = {player.pk: player for player in people.values()}
    earned = msgspec.convert(row.earnings, list[Earning])
    lines = {
        row.correct_option: PastOption(capitalised(row.correct_answer, row.language), is_true=True)
    }
    for answer in row.answers.all():
        line = lines.setdefault(answer.option, PastOption())
        line.text = line.text or capitalised(answer.text, row.language)
        line.is_true |= answer.counts_as_true
        if answer.player_id:
            line.authors.append(by_pk[answer.player_id])
    for vote in row.votes.all():
        lines[vote.option].voters.append(by_pk[vote.player_id])
    for option, voters in row.offered or ():
        lines[option].offered = voters
    for each in earned:
        if each.why is Why.FORFEIT:
            lines[each.option].forfeited_by.append(people[each.member])
    for option, line in lines.items():
        paid = total(each for each in earned if each.option == option)
        line.points = max((paid[author.number] for author in line.authors), default=0)
    audience = {people[each]: lines[pick] if pick else None for each, pick in row.audience}
    truth = lines.pop(row.correct_option)
    guessed = [each.number for each in truth.authors if row.named and each.number != row.named]
    return PastRound(
        number=row.number,
        question=about(row.question, people[row.named].name) if row.named else row.question,
        source=row.source if row.correct_option else "",
        story=row.story,
        picture=pictures.from_row(row.picture),
        truth_picture=pictures.from_row(row.truth_picture),
        players=[people[each] for each in row.players],
        audience=audience,
        named=people[row.named] if row.named else None,
        truth=truth if row.correct_option else None,
        could_be_found=bool(row.correct_option) and not row.truth_was_withheld,
        bluffs=sorted((lines[each] for each in sorted(lines)), key=lambda line: line.rank),
        knew=[people[each] for each in (*row.knew, *guessed)],
        abstainers=[people[each.member] for each in earned if each.why is Why.NO_PICK],
        gains={people[each]: points for each, points in total(earned).items()},
    )
