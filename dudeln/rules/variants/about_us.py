"""One person, the subject, writes the truth about themselves."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import actions
from dudeln.rules.game import Earning, Option, Why
from dudeln.rules.notices import Topic, gettext_noop
from dudeln.rules.settings import Settings
from dudeln.rules.state import Member, State
from dudeln.rules.variants.classic import Classic, counted
from dudeln.rules.world import World
from question_sets.cards import SetSummary

PEOPLE_FOR_A_MIX = 2
SECONDS_TO_SWAP = 10


def ask_about(state: State, host: Member, action: actions.AskAbout, world: World) -> State:
    member = state.member(action.member)
    if member is None or member not in state.people:
        raise RefusedError(Topic.NO_SUCH_PERSON)
    return state.with_member(member, is_asked_about=action.on)


class AboutSomeone(Classic):
    """The question names a person who is present, each in turn."""

    names_people = True
    has_truth = False

    @staticmethod
    def applies(settings: Settings, question_set: SetSummary) -> bool:
        return question_set.kind == "friends"

    @staticmethod
    def is_playable(state: State) -> bool:
        return bool(state.people)

    @staticmethod
    def suits_a_mix(state: State) -> bool:
        return len(state.people_present) >= PEOPLE_FOR_A_MIX

    def begin(self, state: State) -> State:
        """Whoever was asked about longest ago is next. The game's subjects have the latest last."""
        past = state.game.subjects
        people = state.people_present or state.people
        candidates = [
            each.id for each in [each for each in people if each.is_asked_about] or people
        ]
        subject = min(candidates, key=lambda each: past.index(each) if each in past else -1)
        others = (each for each in past if each != subject)
        return state.with_round(subject=subject).with_game(subjects=(*others, subject))

    @property
    def named(self) -> int:
        return self.round.subject

    def seconds_to_swap(self, member: int) -> int:
        return SECONDS_TO_SWAP if member == self.round.subject and not self.round.is_swapped else 0

    def swap(self, dealt: State) -> State:
        return dealt.with_round(subject=self.round.subject, is_swapped=True)

    def resembles_truth(self, answer: str) -> bool:
        return False  # The card's answer is only a sample.

    def decoys(self) -> tuple[str, ...]:
        return (self.round.card.answer, *self.round.card.decoys)


class AboutUs(AboutSomeone):
    name = "about_us"

    def is_void(self, state: State, *, is_over: bool) -> bool:
        subject = self.round.subject
        is_here = any(person.id == subject for person in state.people_present)
        return subject not in self.round.answers and (is_over or not is_here)

    def writes_truth(self, member: int) -> bool:
        return member == self.round.subject

    def writing_task(self, member: int, *, is_for_two: bool) -> str:
        if member == self.round.subject:
            return gettext_noop("This is about you: write the truth")
        if is_for_two:  # There is nobody to fool.
            return gettext_noop("Guess what they will write")
        return super().writing_task(member, is_for_two=is_for_two)

    def options(self) -> list[Option]:
        subject = self.round.subject
        return [
            replace(each, is_correct=True, text=self.round.answers[subject])
            if subject in each.authors
            else each
            for each in super().options()
        ]

    def votes(self, member: int) -> bool:
        return member not in self._authors_of_truth

    @cached_property
    def _authors_of_truth(self) -> tuple[int, ...]:
        return next((each.authors for each in self.round.options if each.is_correct), ())

    def voting_task(self, member: int) -> str:
        if member == self.round.subject:
            return gettext_noop("Keep a straight face. The others are looking for your answer.")
        if not self.votes(member):
            return gettext_noop("Your bluff is the truth! Keep a straight face.")
        return super().voting_task(member)

    def earnings(self, stakes: int) -> Iterator[Earning]:
        yield from super().earnings(stakes)
        (truth,) = (option for option in self.round.options if option.is_correct)
        finders = len(self.round.finders)
        if self.round.ballots:  # A point for each finder would win a crowd's game in one round.
            finders = counted(finders, max(1, len(self.round.obliged)))
        for author in truth.authors:
            if author != self.round.subject:
                yield Earning(author, truth.id, stakes, Why.MATCH)
            elif finders:
                yield Earning(author, truth.id, stakes * finders, Why.WELL_KNOWN)
