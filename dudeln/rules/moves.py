"""What people do within a round."""

from config.lib.errors import RefusedError
from config.lib.text import clean
from dudeln.rules import actions, formats, moderation, timing, variants
from dudeln.rules.bots import bluffs
from dudeln.rules.game import Option
from dudeln.rules.notices import Notice, Topic
from dudeln.rules.state import AUDIENCE, Member, Phase, Role, State
from dudeln.rules.text import is_truth
from dudeln.rules.world import World
from question_sets.cards import MAX_ANSWER_LENGTH


def answer(state: State, player: Member, action: actions.Answer, world: World) -> State:
    round_, text = state.round, clean(action.text)
    timer = state.timer
    if action.unfinished and timer.is_fresh and timer.left(world.now) > timing.LAST_SECONDS:
        raise RefusedError(Topic.MORE_TIME)
    if not 0 < len(text) <= MAX_ANSWER_LENGTH:
        raise RefusedError(Topic.ANSWER_LENGTH, maximum=MAX_ANSWER_LENGTH)
    if world.now > timer.ends_at and round_.answers.get(player.id, text) != text:
        # The second of grace is for first answers, not for edits.
        raise RefusedError(Topic.STALE)
    if variants.of(state).has_truth and is_truth(text, round_.card, round_.question_set.language):
        state = state.with_round(knew=tuple({*round_.knew, player.id}))
        return state.noting(Notice(Topic.FOUND_TRUTH, is_refusal=True))
    if text != round_.bluffs.get(player.id):
        moderation.refuse_if_rude(state, text)
    return state.with_round(answers=round_.answers | {player.id: text})


def suggest_bluff(state: State, player: Member, action: actions.AskForBluff, world: World) -> State:
    """One for each player and round. It depends on nobody's answer, so it gives none away."""
    if player.id not in state.round.bluffs:
        state = bluffs.invent(state, player.id, world)
    if not (bluff := state.round.bluffs.get(player.id)):
        raise RefusedError(Topic.NO_BLUFF)
    return state.noting(Notice(Topic.BLUFF, {"text": bluff, "round": state.round.id}))


def vote(state: State, member: Member, action: actions.Vote, world: World) -> State:
    round_, variant = state.round, variants.of(state)
    option = _option_of_others(state, member, action.option)
    if not variant.votes(member.id):
        raise RefusedError(Topic.OWN_OPTION)
    if member.id in round_.undone:
        state = state.with_round(
            undone={each: why for each, why in round_.undone.items() if each != member.id}
        )
    if member.role is Role.PLAYER:
        was_sure = member.id in round_.all_in and member.id in round_.votes
        is_sure = was_sure if action.sure is None else action.sure
        all_in = [each for each in round_.all_in if each != member.id]
        if is_sure and formats.of(state).bet(variant):
            all_in.append(member.id)
        return state.with_round(votes=round_.votes | {member.id: option.id}, all_in=tuple(all_in))
    if member.role not in AUDIENCE:
        raise RefusedError(Topic.PLAYERS_ONLY)
    return state.with_round(audience_votes=round_.audience_votes | {member.id: option.id})


def ready(state: State, player: Member, *_: object) -> State:
    return state.with_round(ready=tuple({*state.round.ready, player.id}))


def like(state: State, member: Member, action: actions.Like, world: World) -> State:
    if state.is_paused:
        raise RefusedError(Topic.PAUSED)
    option = _option_of_others(state, member, action.option)
    has_voted = state.round.pick_of(member.id)
    if state.phase is Phase.VOTING and not has_voted and variants.of(state).choices(member.id):
        raise RefusedError(Topic.VOTE_FIRST)
    others = {*option.liked_by} - {member.id}
    fans = others if isinstance(action, actions.Unlike) else {*others, member.id}
    return state.with_option(option, liked_by=tuple(sorted(fans)))


def report(state: State, player: Member, action: actions.ReportQuestion, world: World) -> State:
    if state.round.question_set.is_private:
        raise RefusedError(Topic.NOTHING_TO_DO)
    world.deck.report(state.round.card.id, action.reason, player.browser)
    return state.noting(Notice(Topic.REPORTED))


def _option_of_others(state: State, member: Member, option_id: int) -> Option:
    option = state.round.option(option_id)
    if member.id in option.authors:
        raise RefusedError(Topic.OWN_OPTION)
    if state.phase is Phase.VOTING and option not in variants.of(state).ballot(member.id):
        raise RefusedError(Topic.NO_SUCH_OPTION)
    if option.is_hidden:
        raise RefusedError(Topic.HIDDEN_OPTION)
    return option
