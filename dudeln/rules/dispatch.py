"""Who may send each action, when, and which function carries it out."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec.structs import replace

from config.lib.errors import RefusedError
from dudeln.rules import (
    actions,
    bulletins,
    chat,
    handover,
    membership,
    moderation,
    moves,
    names,
    options,
    phases,
    receipts,
    review,
    seats,
    timing,
)
from dudeln.rules.actions import Action, Receipt
from dudeln.rules.notices import Notice, Topic
from dudeln.rules.state import Member, Phase, Role, State
from dudeln.rules.variants import about_us
from dudeln.rules.world import World

NO_RECEIPT = Receipt()

Outcome = tuple[State, Notice | None]


class Who(Enum):
    ANYONE = auto()
    MEMBER = auto()
    PLAYER = auto()
    HOST = auto()  # While the host is away, whoever stands in.


class When(Enum):
    ALWAYS = auto()
    BETWEEN_GAMES = auto()
    IN_GAME = auto()
    OPTIONS_EXIST = auto()  # In the action's round, paused or not.


class Rule(NamedTuple):
    who: Who
    when: When | Phase  # A phase means: of the action's round, and not paused.
    carry_out: Callable[[State, Member, Any, World], State]
    answers_again: bool = False  # Its sender needs the reply, so a resend is carried out too.


RULES: dict[type[Action], Rule] = {
    actions.Help: Rule(Who.ANYONE, When.ALWAYS, chat.show_help, answers_again=True),
    actions.ShowOptions: Rule(Who.MEMBER, When.ALWAYS, options.show, answers_again=True),
    actions.ListSets: Rule(Who.MEMBER, When.ALWAYS, options.list_sets, answers_again=True),
    actions.Join: Rule(Who.ANYONE, When.ALWAYS, membership.join),
    actions.Watch: Rule(Who.ANYONE, When.ALWAYS, membership.watch),
    actions.Present: Rule(Who.ANYONE, When.BETWEEN_GAMES, membership.present),
    actions.AddPresenterDevice: Rule(Who.ANYONE, When.ALWAYS, handover.add_presenter_device),
    actions.ClaimSeat: Rule(Who.ANYONE, When.ALWAYS, handover.claim_seat),
    actions.DecideClaim: Rule(Who.MEMBER, When.ALWAYS, handover.decide_claim),
    actions.KeepHosting: Rule(Who.MEMBER, When.ALWAYS, handover.keep_hosting),
    actions.Say: Rule(Who.MEMBER, When.ALWAYS, chat.say),
    actions.Rename: Rule(Who.MEMBER, When.ALWAYS, names.rename),
    actions.Leave: Rule(Who.MEMBER, When.ALWAYS, membership.leave),
    actions.ComeBack: Rule(Who.MEMBER, When.ALWAYS, lambda state, *_: state),
    actions.Vote: Rule(Who.MEMBER, Phase.VOTING, moves.vote),
    actions.Like: Rule(Who.MEMBER, When.OPTIONS_EXIST, moves.like),
    actions.Unlike: Rule(Who.MEMBER, When.OPTIONS_EXIST, moves.like),
    actions.ChooseCharacter: Rule(Who.PLAYER, When.BETWEEN_GAMES, membership.choose_character),
    actions.Choose: Rule(Who.PLAYER, Phase.CHOOSING, phases.choose),
    actions.Answer: Rule(Who.PLAYER, Phase.WRITING, moves.answer),
    actions.AskForBluff: Rule(Who.PLAYER, Phase.WRITING, moves.suggest_bluff, answers_again=True),
    actions.Swap: Rule(Who.PLAYER, Phase.WRITING, phases.swap),
    actions.Ready: Rule(Who.PLAYER, Phase.REVEAL, moves.ready),
    actions.ReportQuestion: Rule(Who.PLAYER, Phase.REVEAL, moves.report),
    actions.TakeOver: Rule(Who.PLAYER, When.ALWAYS, handover.ask_to_host),
    actions.MakeHost: Rule(Who.HOST, When.ALWAYS, handover.make_host),
    actions.AddBot: Rule(Who.HOST, When.ALWAYS, membership.add_bot),
    actions.Admit: Rule(Who.HOST, When.ALWAYS, membership.admit),
    actions.AdmitAll: Rule(Who.HOST, When.ALWAYS, lambda state, *_: seats.admit_all(state)),
    actions.DontWait: Rule(Who.HOST, When.IN_GAME, membership.stop_waiting),
    actions.Remove: Rule(Who.HOST, When.ALWAYS, moderation.remove),
    actions.Lock: Rule(Who.HOST, When.ALWAYS, moderation.lock),
    actions.HideCode: Rule(Who.HOST, When.ALWAYS, moderation.hide_code),
    actions.SwitchChat: Rule(Who.HOST, When.ALWAYS, moderation.switch_chat),
    actions.Hide: Rule(Who.HOST, When.OPTIONS_EXIST, moderation.hide),
    actions.PassNames: Rule(Who.HOST, When.ALWAYS, names.pass_names),
    actions.PassAnswers: Rule(Who.HOST, When.OPTIONS_EXIST, review.pass_answers),
    actions.CountAsTrue: Rule(Who.HOST, When.OPTIONS_EXIST, review.count_as_true),
    actions.AskAbout: Rule(Who.HOST, When.ALWAYS, about_us.ask_about),
    actions.PickGame: Rule(Who.HOST, When.BETWEEN_GAMES, options.pick_game),
    actions.Configure: Rule(Who.HOST, When.BETWEEN_GAMES, options.configure),
    actions.OptionCommand: Rule(Who.HOST, When.BETWEEN_GAMES, options.configure_and_confirm),
    actions.UseOwnList: Rule(Who.HOST, When.BETWEEN_GAMES, options.use_own_list),
    actions.Start: Rule(Who.HOST, When.BETWEEN_GAMES, phases.start_game),
    actions.Rematch: Rule(Who.HOST, When.BETWEEN_GAMES, phases.rematch),
    actions.Pause: Rule(Who.HOST, When.IN_GAME, timing.pause),
    actions.Resume: Rule(Who.HOST, When.IN_GAME, timing.pause),
    actions.End: Rule(Who.HOST, When.IN_GAME, phases.end_game),
    actions.Skip: Rule(Who.HOST, Phase.WRITING, phases.skip),
    actions.Hurry: Rule(Who.HOST, Phase.REVEAL, timing.hurry),
    actions.Next: Rule(Who.HOST, Phase.REVEAL, phases.next_round),
}


def act(
    state: State, browser: str, action: Action, world: World, receipt: Receipt = NO_RECEIPT
) -> Outcome:
    """Time takes effect first, so that the action is judged as things stand now."""
    state = timing.catch_up(state, world)
    is_resent = receipts.is_resent(state, browser, receipt)
    before = state
    try:
        action = chat.as_command(action)
        if is_resent and not RULES[type(action)].answers_again:
            return state, None
        state = _note_presence(state, browser)
        state = _carry_out(state, browser, action, world)
        notice = next((event for event in state.events if isinstance(event, Notice)), None)
    except RefusedError as refusal:
        notice = Notice.of(refusal)
    if state is not before:
        state = bulletins.post(before, timing.settle(state, world), world.now)
    if not is_resent and not (notice and notice.is_refusal):
        state = receipts.note(state, browser, receipt)
    return state, notice


def _note_presence(state: State, browser: str) -> State:
    """Any action shows that its sender is here, a refused one too."""
    member = state.member_at(browser)
    if member and (member.is_away or member.missed_deadlines):
        return state.with_member(member, is_away=False, missed_deadlines=0)
    return state


def _carry_out(state: State, browser: str, action: Action, world: World) -> State:
    if state.is_closed:
        raise RefusedError(Topic.CLOSED)
    if not browser:
        raise RefusedError(Topic.NEEDS_COOKIES)
    if browser in state.removed_browsers:
        raise RefusedError(Topic.REMOVED)
    # A presenter has several devices, and the sender is the one that is acting.
    sender = replace(state.member_at(browser) or Member(0, "", role=Role.GONE), browser=browser)
    rule = RULES[type(action)]
    if topic := _wrong_sender(state, sender, rule.who) or _wrong_time(state, action, rule.when):
        raise RefusedError(topic)
    return rule.carry_out(state, sender, action, world)


def _wrong_sender(state: State, sender: Member, who: Who) -> Topic | None:
    if who is not Who.ANYONE and sender.role is Role.GONE:
        return Topic.NOT_JOINED
    if who is Who.PLAYER and sender.role is not Role.PLAYER:
        return Topic.PLAYERS_ONLY
    return Topic.HOST_ONLY if who is Who.HOST and sender.id != state.acting_host else None


def _wrong_time(state: State, action: Action, when: When | Phase) -> Topic | None:
    if isinstance(action, actions.RoundAction) and state.phase is not Phase.LOBBY:
        # The room's version cannot tell what is stale, since twelve people act on the same one.
        is_its_time = state.round.options if when is When.OPTIONS_EXIST else state.phase is when
        if action.round != state.round.id or not is_its_time:
            return Topic.STALE
        return Topic.PAUSED if state.is_paused and isinstance(when, Phase) else None
    if when is When.BETWEEN_GAMES:
        return Topic.GAME_RUNNING if state.in_game else None
    return None if when is When.ALWAYS or state.in_game else Topic.NO_GAME
