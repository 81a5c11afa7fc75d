"""What only the host sees: their tools, and the answers that they judge."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.crypto import salted_hmac
from msgspec import Struct

from dudeln.display import guests, public
from dudeln.display.heading import heading
from dudeln.display.people import People, people_by_id
from dudeln.display.regions import Region, Regions
from dudeln.rules import review, timeline, timing
from dudeln.rules.game import Option
from dudeln.rules.state import Member, Phase, State
from dudeln.rules.text import styled

GUESTS_LISTED = 30


class Unread(Struct, frozen=True):
    id: int
    text: str  # Empty if it is hidden.
    authors: People
    may_count: bool
    counts_as_true: bool
    may_be_true: bool
    is_doubtful: bool


class Sheet(Struct, frozen=True):
    """Answers to judge, with what they are judged by."""

    round: int
    question: str
    truth: str
    answers: tuple[Unread, ...]


class Hideable(Struct, frozen=True):
    id: int
    text: str = ""  # Only where no number is on show.
    at: float = 0  # When its card turns. A shared screen lists it no sooner.


class HostTools(Region, frozen=True):
    in_game: bool
    is_paused: bool
    round: int
    can_skip: bool
    can_add_bot: bool
    hideable: tuple[Hideable, ...]
    # A shared screen's cards have no buttons, so they are listed here once they are over.
    sheet: Sheet | None
    sheet_at: float


class RoomTools(Region, frozen=True):
    """Those of the host's tools that do not change with each phase."""

    in_game: bool
    is_locked: bool
    is_code_hidden: bool
    is_chat_on: bool
    presenter_link: str
    presenter_qr_code: str


class Review(Region, frozen=True):
    round: int
    sheet: Sheet | None  # Not for a shared screen.


class AllAnswers(Region, frozen=True):
    """A crowd's reveal has cards for only a few, and a pause for none."""

    sheet: Sheet


class Judgement(Region, frozen=True):
    """The host's "Count as true" on a bluff's card."""

    round: int
    option: int
    counts_as_true: bool


def presenter_key(code: str, presenter: Member) -> str:
    """The secret part of the link that gives the role to a second device."""
    return salted_hmac(__name__, f"{code} {presenter.id}", algorithm="sha256").hexdigest()[:32]


def regions_of(state: State, code: str, private_origin: str) -> Regions:
    """`private_origin` is empty on a shared screen, where everybody reads along."""
    link, qr_code, round_ = "", "", state.round
    if private_origin and state.presenter:
        key = presenter_key(code, state.presenter)
        link = private_origin + reverse("dudeln:present", args=[code, key])
        qr_code = reverse("dudeln:present_qr_code", args=[code, key])
    shown: Regions = {
        "host-tools": _tools(state, is_private=bool(private_origin)),
        "room-tools": RoomTools(
            in_game=state.in_game,
            is_locked=state.is_locked,
            is_code_hidden=state.is_code_hidden,
            is_chat_on=not state.is_chat_off,
            presenter_link=link,
            presenter_qr_code=qr_code,
        ),
        **guests.listing(state, GUESTS_LISTED, links_to_all=bool(private_origin)),
    }
    if state.is_paused and timing.cause_of_pause(state) is timing.PauseCause.REVIEW:
        shown["desk"] = Review(round_.id, _sheet(state, round_.options) if private_origin else None)
        if private_origin:
            shown["stage"] = public.Paused(state.phase, round_.id, "reading", shows_result=False)
    elif state.is_paused:
        has_answers = bool(private_origin) and public.is_paused_at_result(state)
        shown["desk"] = public.PauseControls(
            state.paused_by_host, state.free_seats > 0, has_answers=has_answers
        )
        if has_answers:
            shown["all-answers"] = AllAnswers(_sheet(state, round_.options))
    elif state.phase is Phase.REVEAL and private_origin:
        if state.is_crowd:
            shown["all-answers"] = AllAnswers(_sheet(state, round_.options))
        for option in _turned(state):
            if review.may_count_as_true(round_, option):
                shown[f"judgement-{option.id}"] = Judgement(
                    round_.id, option.id, option.counts_as_true
                )
    return shown


def _tools(state: State, *, is_private: bool) -> Region:
    round_ = state.round
    has_cards = not is_private and (state.is_running or public.is_paused_at_result(state))
    carded = _turned(state) if has_cards else {}
    bluffs = [each for each in carded if each.authors and not (each.is_correct or each.is_hidden)]
    sheet = _sheet(state, bluffs) if bluffs else None
    return HostTools(
        in_game=state.in_game,
        is_paused=state.paused_by_host,
        round=round_.id,
        can_skip=state.is_running and state.phase is Phase.WRITING,
        can_add_bot=state.free_seats > 0,
        hideable=_hideable(state, is_private=is_private),
        sheet=sheet,
        sheet_at=timeline.of(round_).standings if sheet and state.is_running else 0,
    )


def _turned(state: State) -> dict[Option, float]:
    """The options that have a card in the reveal, and when it turns. A pause hides later ones."""
    beats = timeline.of(state.round).by_option if state.phase is Phase.REVEAL else {}
    turns = {each: beats[each.id].starts for each in state.round.options if each.id in beats}
    if state.is_paused:
        return {each: 0 for each, at in turns.items() if at <= state.timer.passed(0)}
    return turns


def _hideable(state: State, *, is_private: bool) -> tuple[Hideable, ...]:
    """A crowd's ballots have no numbers in common, and are not for the shared screen."""
    round_ = state.round
    if round_.awaits_review:
        return ()
    if state.phase is Phase.VOTING and not round_.ballots:
        return tuple(Hideable(each.id) for each in round_.options if not each.is_hidden)
    is_all = not round_.ballots or (state.phase is Phase.VOTING and is_private)
    on_show = dict.fromkeys(round_.options, 0.0) if is_all else _turned(state)
    listed = (
        Hideable(each.id, styled(each.text, round_.question_set.language), at)
        for each, at in on_show.items()
        if not each.is_hidden
    )
    return tuple(sorted(listed, key=lambda each: each.text))


def _sheet(state: State, options: Sequence[Option]) -> Sheet:
    """The answers that most need a look come first."""
    round_, people = state.round, people_by_id(state)
    likeness = {each.id: review.likeness(round_, each) for each in options}
    answers = (
        Unread(
            each.id,
            each.shown_text,
            tuple(people[author] for author in each.authors),
            review.may_count_as_true(round_, each),
            each.counts_as_true,
            may_be_true=likeness[each.id] >= review.LIKELY_TRUTH_PERCENT,
            is_doubtful=round_.awaits_review and review.is_doubtful(each.text),
        )
        for each in options
        if any(people[author].name for author in each.authors)
    )
    in_order = sorted(answers, key=lambda each: (not each.is_doubtful, -likeness[each.id]))
    truth = round_.truth.shown_text if round_.truth else ""
    return Sheet(round_.id, heading(state).question, truth, tuple(in_order))
