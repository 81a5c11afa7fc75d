"""A round as the rule book has it. Every other variant overrides only what differs from this."""

from collections.abc import Iterator
from dataclasses import dataclass

from dudeln.rules.game import Earning, Option, Round, Why, weight
from dudeln.rules.notices import gettext_noop
from dudeln.rules.settings import Settings
from dudeln.rules.state import State
from dudeln.rules.text import answer_key, resembles_truth
from question_sets.cards import SetSummary


def counted(picks: int, offered: int) -> int:
    """Their weight, with halves rounded up."""
    return int(weight(picks, offered) + 0.5)


@dataclass
class Classic:
    round: Round

    name = "classic"
    badge = ""  # Stands beside the round's number.
    names_people = False  # Whether the host can choose whom its questions name.
    has_truth = True  # Whether the card's answer is one of the options.
    seeks_truth = True  # Otherwise voters pick what they like.
    vote_prompt = gettext_noop("Which one is true?")

    @staticmethod
    def applies(settings: Settings, question_set: SetSummary) -> bool:
        return True

    @staticmethod
    def is_playable(state: State) -> bool:
        return True

    @staticmethod
    def suits_a_mix(state: State) -> bool:
        return True

    def begin(self, state: State) -> State:
        return state

    def is_void(self, state: State, *, is_over: bool) -> bool:
        """Whether the round has to be replaced. `is_over` says that no more answers will come."""
        return False

    @property
    def named(self) -> int:
        """The member whose name fills the question's `{name}`, if any."""
        return 0

    def seconds_to_swap(self, member: int) -> int:
        """For how long this member may ask for another question."""
        return 0

    def swap(self, dealt: State) -> State:
        """Begin the round that replaces this one."""
        return dealt

    def writes_truth(self, member: int) -> bool:
        """If so, everybody knows that this member does not vote."""
        return False

    def writing_task(self, member: int, *, is_for_two: bool) -> str:
        return gettext_noop("Your answer")

    def resembles_truth(self, answer: str) -> bool:
        return resembles_truth(answer, self.round.card, self.round.question_set.language)

    def decoys(self) -> tuple[str, ...]:
        return self.round.card.decoys

    def options(self) -> list[Option]:
        """Equal answers are merged. The options are shuffled and numbered afterwards."""
        answers, authors = self.round.answers, dict[str, list[int]]()
        for author, text in answers.items():
            authors.setdefault(answer_key(text), []).append(author)
        written = [Option(0, answers[group[0]], tuple(group)) for group in authors.values()]
        truth = Option(0, self.round.card.answer, (), is_correct=True)
        return [*written, truth] if self.has_truth else written

    def ballot(self, member: int) -> tuple[Option, ...]:
        """What this member is shown in the vote. Member 0 is an onlooker."""
        ballots = self.round.ballots
        if not ballots:
            return self.round.options
        return tuple(map(self.round.option, ballots.get(member, ballots[0]))) if member else ()

    def votes(self, member: int) -> bool:
        return True

    def choices(self, member: int) -> list[int]:
        """The options that this member may pick."""
        ballot = self.ballot(member) if self.votes(member) else ()
        return [each.id for each in ballot if not (each.is_hidden or member in each.authors)]

    def voting_task(self, member: int) -> str:
        if self.choices(member):
            return self.vote_prompt
        return gettext_noop("There is nothing for you to pick. Sit back.")

    def earnings(self, stakes: int) -> Iterator[Earning]:
        """1 for the truth. A bluff earns 1 for the first who is fooled, 2 for the second …"""
        for option in self.round.options:
            if not (voters := self.round.voters(option)):
                continue
            if option.is_true:
                yield from (Earning(voter, option.id, stakes, Why.TRUTH) for voter in voters)
                continue
            fooled = counted(len(voters), self.round.offered(option))
            if points := stakes * fooled * (fooled + 1) // 2:
                yield from (Earning(each, option.id, points, Why.BLUFF) for each in option.authors)
