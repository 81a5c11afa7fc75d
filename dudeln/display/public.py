"""What everyone in a room may see, the shared screen included.

Regions are built up from what is public, never by taking secrets out of the state.
"""

from dudeln.display import finale, reveal, scores
from dudeln.display.heading import Heading, heading
from dudeln.display.people import People, Person, people_by_id, person
from dudeln.display.regions import BLANK, Region, Regions
from dudeln.rules import formats, timeline, timing, variants
from dudeln.rules.state import Phase, Role, State
from dudeln.rules.text import styled


class Choosing(Region, frozen=True):
    heading: Heading
    chooser: Person
    is_last: bool
    topics: tuple[tuple[str, str], ...]  # A set's name comes with its kind of question.
    can_choose: bool = False


class Writing(Region, frozen=True):
    heading: Heading
    within_reach: People


class Voting(Region, frozen=True):
    heading: Heading
    prompt: str
    options: int
    bet: int


class Task(Region, frozen=True):
    """What this viewer is to do in the vote."""

    task: str
    undone: str
    may_like: bool


class Ballot(Region, frozen=True):
    """An option during the vote. It knows neither its authors nor whether it is true."""

    round: int
    id: int
    text: str  # Empty if it is hidden.
    can_pick: bool = False
    is_picked: bool = False
    own_colour: int = 0
    can_like: bool = False  # The button shows only while the viewer's `Task` has `may_like`.
    is_liked: bool = False
    can_bet: bool = False
    is_all_in: bool = False


class Paused(Region, frozen=True):
    phase: str
    round: int
    cause: str
    shows_result: bool


class PauseControls(Region, frozen=True):
    can_resume: bool
    can_add_bot: bool
    takeover: str = ""
    has_answers: bool = False


class Countdown(Region, frozen=True):
    """`ends_at` only tells one countdown from the next: pages are sent the time that is left."""

    room: str  # The code of the room whose clock it follows.
    ends_at: float
    length: float
    shown_from: float | None  # Before that it is hidden, and only keeps the timeline's time.


class Bulletin(Region, frozen=True):
    number: int
    headlines: tuple[tuple[str, str], ...]  # Each topic, with the name in it.


class Quiet(Region, frozen=True):
    """A shared screen is playing sound."""


class Progress(Region, frozen=True):
    """Where the game stands, on the shared screen."""

    title: str
    number: int
    rounds: int
    target: int
    badge: str


def public_regions(code: str, state: State) -> Regions:
    """`Backdrop` adds lobby and scoreboard."""
    heard_in = state.screen_heard_in
    is_quiet = heard_in is not None and heard_in >= state.round.id - 1
    shown = _stage(state)
    if state.is_crowd and state.is_running and state.phase in (Phase.WRITING, Phase.VOTING):
        shown["headcount"] = BLANK
    return shown | {
        "countdown": _countdown(code, state),
        "bulletin": _bulletin(state),
        "quiet": Quiet() if is_quiet else BLANK,
        "audience": scores.audience(state),
    }


def _stage(state: State) -> Regions:
    if not state.in_game:
        return {"stage": finale.stage(state) if state.phase is Phase.FINISHED else BLANK}
    if state.is_paused:
        return {"stage": _paused(state)}
    if state.phase is Phase.CHOOSING:
        return {"stage": _choosing(state)}
    if state.phase is Phase.WRITING:
        close = formats.of(state).within_reach(state)
        return {"stage": Writing(heading(state), tuple(map(person, close)))}
    if state.phase is Phase.REVEAL:
        return reveal.regions_of(state, heading(state))
    return ballot(state, heading(state), 0)


def ballot(state: State, top: Heading, member: int) -> Regions:
    """The vote as this member sees it before picking. Member 0 is an onlooker."""
    variant, voter = variants.of(state), state.member(member)
    options, choices = variant.ballot(member), variant.choices(member) if voter else []
    task = variant.voting_task(member) if voter else variant.vote_prompt
    bet = formats.of(state).bet(variant)
    return {
        "stage": Voting(top, variant.vote_prompt, len(options), bet),
        "task": Task(task, state.round.undone.get(member, ""), bool(voter and not choices)),
        **{
            f"option-{each.id}": Ballot(
                state.round.id,
                each.id,
                styled(each.shown_text, top.language),
                can_pick=each.id in choices,
                own_colour=voter.colour if voter and member in each.authors else 0,
                can_like=bool(voter) and not (each.is_hidden or member in each.authors),
                can_bet=bool(bet and voter and voter.role is Role.PLAYER),
            )
            for each in options
        },
    }


def progress(state: State) -> Region:
    if not state.in_game:
        return BLANK
    shape, number = formats.of(state), state.round.number
    badge = variants.of(state).badge
    return Progress(shape.title(number), number, shape.rounds, state.game.target, badge)


def _choosing(state: State) -> Region:
    round_, scores = state.round, state.game.scores
    return Choosing(
        heading(state),
        chooser=people_by_id(state)[round_.chooser],
        is_last=any(scores[each.id] > scores[round_.chooser] for each in state.players),
        topics=tuple(
            (each.topic, "" if each.card.topic else each.question_set.kind)
            for each in round_.offers
        ),
    )


def _bulletin(state: State) -> Region:
    if not state.bulletin:
        return BLANK
    names = {0: "", **{member.id: member.name for member in state.members if member.name}}
    headlines = tuple(
        (each.topic, names[each.member])
        for each in state.bulletin.headlines
        if each.member in names
    )
    return Bulletin(state.bulletin.number, headlines) if headlines else BLANK


def is_paused_at_result(state: State) -> bool:
    """For a paused room: whether all of a reveal had been shown."""
    return state.phase is Phase.REVEAL and state.timer.passed(0) >= timeline.of(state.round).moves


def _paused(state: State) -> Region:
    cause = timing.cause_of_pause(state) or ""
    return Paused(state.phase, state.round.id, cause, is_paused_at_result(state))


def _countdown(code: str, state: State) -> Region:
    if state.is_paused or state.phase is Phase.LOBBY:
        return BLANK
    shown_from = timeline.of(state.round).standings if state.phase is Phase.REVEAL else 0
    timer = state.timer
    return Countdown(code, timer.ends_at, timer.length, shown_from if state.in_game else None)
