"""What each viewer sees of a state, leaving aside the moves of the current phase."""

from functools import cached_property
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from dudeln.display import guests, hosting, lobby, public, reveal, scores
from dudeln.display.news import Newsroom
from dudeln.display.regions import BLANK, Own, Region, Regions
from dudeln.display.viewer import Viewer
from dudeln.rules import formats, moderation, seats, variants
from dudeln.rules.state import AUDIENCE, PAIR, ChatLine, ClaimStage, Member, Phase, Role, State

# Every page has an element for each of its regions, whoever is looking.
ON_EVERY_PAGE: Regions = dict.fromkeys(
    ["stage", "countdown", "bulletin", "quiet", "scoreboard", "audience"], BLANK
)
HOST_PARTS: Regions = dict.fromkeys(["requests", "host-tools", "guests"], BLANK)
SCREEN_PARTS = HOST_PARTS | dict.fromkeys(["join-code", "unknown-screen", "progress"], BLANK)
PHONE_PARTS = HOST_PARTS | dict.fromkeys(
    ["door", "waiting-names", "own-score", "member-tools", "chat-lines", "chat-form"], BLANK
)


class Locked(Region, frozen=True):
    is_removed: bool
    is_screen: bool


class Door(Region, frozen=True):
    """Where the viewer stands, unless they are simply playing."""

    standing: str
    name: str = ""


class AnswerForm(Region, frozen=True):
    round: int
    task: str
    is_bluff: bool
    seconds_to_swap: int
    seeks_truth: bool
    submitted: str = ""
    draft: str = ""


class RevealControls(Region, frozen=True):
    round: int
    awaits_ready: bool
    is_host: bool
    is_last: bool
    can_report: bool


class OwnScore(Region, frozen=True):
    name: str
    score: int


class MemberTools(Region, frozen=True):
    takeover: str
    game: int  # The last whose results are open to the viewer.
    is_presenter: bool


class ChatLines(Region, frozen=True):
    """Pages add each new line to it. It is sent again only to take lines back or to change them."""

    edition: int


class Line(Region, frozen=True):
    line: ChatLine


class ChatForm(Region, frozen=True):
    is_off: bool


class JoinCode(Region, frozen=True):
    code: str
    origin: str


class UnknownScreen(Region, frozen=True):
    """A shared screen that a lock would shut out, until it says that it is there."""


def keeps_out(state: State, viewer: Viewer) -> bool:
    browser = viewer.browser
    is_known_screen = viewer.is_screen and browser in state.screens
    return browser in state.removed_browsers or (
        state.is_locked and state.is_shut_to(browser) and not is_known_screen
    )


class Backdrop:
    """What there is to see before anybody has moved. What viewers share is worked out once."""

    def __init__(self, code: str, state: State) -> None:
        self.code = code
        self.state = state
        self._board = scores.scoreboard(state)
        self._public = public.public_regions(code, state) | {
            "scoreboard": scores.excerpt(self._board) if state.is_crowd else self._board,
            "desk": BLANK,
            **({} if state.in_game else {"setup": lobby.setup(state)}),
        }
        self._views: WeakKeyDictionary[Viewer, tuple[Regions, Member | None]] = WeakKeyDictionary()

    def seen_by(self, viewer: Viewer) -> tuple[Regions, Member | None]:
        """The viewer's regions, and the member whose own moves belong in them."""
        if (view := self._views.get(viewer)) is None:
            member = self._member(viewer)
            view = self._views[viewer] = self._regions(viewer, member), member
        return view

    def _member(self, viewer: Viewer) -> Member | None:
        member = self.state.member_at(viewer.browser)
        if viewer.is_screen and member != self.state.presenter:
            return None
        return None if member is None or member.role is Role.GONE else member

    def _regions(self, viewer: Viewer, member: Member | None) -> Regions:
        state = self.state
        if keeps_out(state, viewer):
            locked = Locked(viewer.browser in state.removed_browsers, viewer.is_screen)
            parts = SCREEN_PARTS if viewer.is_screen else PHONE_PARTS | {"door": self._door(viewer)}
            return ON_EVERY_PAGE | parts | {"stage": locked}

        is_host = member is not None and member.id == state.acting_host
        shown = self._public | (SCREEN_PARTS if viewer.is_screen else PHONE_PARTS)
        if not state.in_game:
            shown |= lobby.regions_of(self.code, state, viewer, member)
        if viewer.is_screen:
            shown |= self._of_screens(viewer)
        elif member:
            self._add_own_regions(shown, member)
        else:
            shown["door"] = self._door(viewer)
        if member:
            shown["requests"] = guests.requests(state, member, is_screen=viewer.is_screen)
            if state.phase is Phase.REVEAL and not state.is_paused:
                shown["desk"] = self._reveal_controls(member)
            elif state.is_paused and (takeover := guests.takeover(state, member)):
                shown["desk"] = public.PauseControls(False, False, takeover)
        if is_host:
            shown |= hosting.regions_of(state, self.code, "" if viewer.is_screen else viewer.origin)
        return shown

    def _of_screens(self, viewer: Viewer) -> Regions:
        state = self.state
        shown: Regions = {"progress": public.progress(state)}
        if state.phase is not Phase.REVEAL:
            shown["scoreboard"] = self._board
        if state.phase is not Phase.LOBBY and not state.is_code_hidden:
            shown["join-code"] = JoinCode(self.code, viewer.origin)
        is_known = viewer.browser in state.screens or state.knows(viewer.browser)
        if viewer.browser and not is_known and len(state.screens) < moderation.MAX_SCREENS:
            shown["unknown-screen"] = UnknownScreen()
        return shown

    def _door(self, viewer: Viewer) -> Region:
        """For someone who is not in the room."""
        state = self.state
        if viewer.browser in state.removed_browsers:
            return BLANK
        for claim in state.claims:
            if claim.browser == viewer.browser:
                if not claim.is_open:
                    return Door(claim.stage)
                owner = state.member(claim.member)
                is_alone = claim.stage is ClaimStage.ASKS_EVERYONE and claim.ends_at
                return Door(
                    "claiming_alone" if is_alone else "claiming", owner.name if owner else ""
                )
        member = state.member_at(viewer.browser)
        if viewer.browser in state.resting_devices or (member and seats.has_played(state, member)):
            return Door("gone")
        return Door("visitor", member.own_name if member else "")

    @cached_property
    def _is_decided(self) -> bool:
        return formats.of(self.state).is_decided(self.state)

    @cached_property
    def _newsroom(self) -> Newsroom:
        return Newsroom(self.state)

    @cached_property
    def _own_places(self) -> dict[int, Region]:
        return scores.own_places(self._board) if self.state.is_crowd else {}

    @cached_property
    def _chat(self) -> Regions:
        state = self.state
        lines = enumerate(() if state.is_chat_off else state.chat, state.chat_lines_dropped)
        return {
            "chat-lines": ChatLines(0 if state.is_chat_off else state.chat_edits + 1),
            **{f"line-{number}": Line(line) for number, line in lines},
            "chat-form": ChatForm(state.is_chat_off),
        }

    def _add_own_regions(self, shown: Regions, member: Member) -> None:
        state, is_player = self.state, member.role is Role.PLAYER
        shown |= self._chat
        shown["waiting-names"] = guests.waiting_names(state, member)
        game = state.game.number if member.id == state.acting_host else member.last_game
        shown["member-tools"] = MemberTools(
            # Between games and in a pause, the desk offers it instead.
            takeover=guests.takeover(state, member) if state.is_running else "",
            game=0 if state.in_game and game == 1 else game,
            is_presenter=member.role is Role.PRESENTER,
        )
        if member.role in AUDIENCE:
            is_offered_seat = member.role is Role.SPECTATOR and seats.may_sit_down(state)
            shown["door"] = Door("offered" if is_offered_seat else member.role)
            shown["own-score"] = OwnScore(member.name, state.game.audience_scores[member.id])
        elif is_player:
            shown["door"] = Door("away") if member.is_away else BLANK
            shown["own-score"] = self._own_places.get(member.id, BLANK)
        if not state.is_running:
            return
        stage = shown["stage"]
        if isinstance(stage, reveal.Reveal):
            self._add_reveal(shown, stage, member)
        elif isinstance(stage, public.Voting) and member.role is not Role.PRESENTER:
            shown |= public.ballot(state, stage.heading, member.id)
        elif isinstance(stage, public.Choosing) and member.id == state.round.chooser:
            shown["stage"] = replace(stage, can_choose=True)
        elif isinstance(stage, public.Writing) and is_player:
            variant = variants.of(state)
            shown["desk"] = AnswerForm(
                state.round.id,
                variant.writing_task(member.id, is_for_two=len(state.players) == PAIR),
                not variant.writes_truth(member.id),
                variant.seconds_to_swap(member.id),
                variant.seeks_truth,
            )

    def _add_reveal(self, shown: Regions, stage: reveal.Reveal, member: Member) -> None:
        round_ = self.state.round
        shown["news"] = self._newsroom.news_for(member.id)
        for option in map(round_.option, stage.options):
            if member.id in option.authors:
                shown[f"option-{option.id}"] = Own(shown[f"option-{option.id}"])
            elif not option.is_hidden:
                shown[f"likes-{option.id}"] = reveal.Likes(
                    len(option.liked_by), round_.id, option.id, member.id in option.liked_by
                )

    def _reveal_controls(self, member: Member) -> Region:
        state, is_player = self.state, member.role is Role.PLAYER
        if member.role in AUDIENCE:
            return BLANK
        return RevealControls(
            round=state.round.id,
            awaits_ready=is_player,
            is_host=member.id == state.acting_host,
            is_last=self._is_decided,
            can_report=is_player and not state.round.question_set.is_private,
        )
