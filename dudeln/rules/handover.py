"""A seat moves to another browser, or the host's role to another player, and who may say no."""

from math import ceil

from msgspec.structs import replace

from config.lib.errors import RefusedError
from config.lib.text import clean
from dudeln.rules import actions, phases, seats
from dudeln.rules.notices import Announcement, Topic
from dudeln.rules.state import Claim, ClaimStage, Member, Role, State, Takeover
from dudeln.rules.world import World

SECONDS_TO_SAY_NO = 20
SECONDS_AFTER_A_NO = 5 * 60
MAX_OPEN_CLAIMS = 8
MAX_CLAIMS_KEPT = 24
MAX_PRESENTER_DEVICES = 4


def claim_seat(state: State, sender: Member, action: actions.ClaimSeat, world: World) -> State:
    if not seats.is_free_browser(state, sender.browser):
        raise RefusedError(Topic.ALREADY_JOINED)
    owner = seats.named(state, clean(action.name))
    if owner is None or owner.browser == sender.browser or not seats.is_claimable(owner):
        raise RefusedError(Topic.NO_SUCH_PERSON)
    claim = Claim(
        state.last_id + 1, sender.browser, owner.id, ends_at=world.now + SECONDS_TO_SAY_NO
    )
    others = seats.without_claim_of(state, sender.browser).claims
    state = replace(state, claims=(*others, claim)[-MAX_CLAIMS_KEPT:], last_id=claim.id)
    for oldest in open_claims(state)[:-MAX_OPEN_CLAIMS]:
        state = _declined(state, oldest)
    return state


def open_claims(state: State) -> list[Claim]:
    return [claim for claim in state.claims if claim.is_open]


def asked_about(state: State, claim: Claim) -> set[int]:
    """Who may confirm it."""
    asked = {each for each in (claim.member, state.host, state.acting_host) if each}
    return asked if claim.stage is ClaimStage.ASKS_HOST else asked | _witnesses(state, claim)


def decide_claim(state: State, sender: Member, action: actions.DecideClaim, world: World) -> State:
    claim = next((claim for claim in open_claims(state) if claim.id == action.claim), None)
    if claim is None:
        raise RefusedError(Topic.NO_SUCH_PERSON)
    if sender.id not in asked_about(state, claim):
        raise RefusedError(Topic.HOST_ONLY)
    return _granted(state, claim) if action.confirm else _declined(state, claim)


def add_presenter_device(state: State, sender: Member, *_: object) -> State:
    """The view has checked the private link. Whoever had joined on this device leaves."""
    if sender.browser in state.resting_devices:
        return seats.wake_device(state, sender.browser)
    if sender.role is Role.PRESENTER:
        return state
    if sender.role is not Role.GONE:
        state = seats.unseat(state, sender)
    state = seats.without_claim_of(seats.free_browser(state, sender.browser), sender.browser)
    devices = (*state.presenter_devices, sender.browser)[-MAX_PRESENTER_DEVICES:]
    resting = tuple(
        each
        for each in state.resting_devices
        if each in devices or each not in state.presenter_devices
    )
    return replace(state, presenter_devices=devices, resting_devices=resting)


def ask_to_host(state: State, player: Member, action: actions.TakeOver, world: World) -> State:
    if state.presenter:
        raise RefusedError(Topic.PRESENTER_STAYS)
    if player.id == state.host or state.takeover:
        raise RefusedError(Topic.NOTHING_TO_DO)
    if (wait := player.may_ask_to_host_at - world.now) > 0:
        raise RefusedError(Topic.HOST_SAID_NO, minutes=ceil(wait / 60))
    return replace(state, takeover=Takeover(player.id, world.now + SECONDS_TO_SAY_NO))


def keep_hosting(state: State, sender: Member, action: actions.KeepHosting, world: World) -> State:
    if sender.id != state.host:
        raise RefusedError(Topic.HOST_ONLY)
    if not (asker := state.takeover and state.member(state.takeover.member)):
        raise RefusedError(Topic.NOTHING_TO_DO)
    state = state.with_member(asker, may_ask_to_host_at=world.now + SECONDS_AFTER_A_NO)
    return replace(state, takeover=None).announcing(Announcement.STILL_HOST, sender.id)


def make_host(state: State, host: Member, action: actions.MakeHost, world: World) -> State:
    if host.id != state.host:
        raise RefusedError(Topic.NOT_FOR_STAND_IN)
    member = seats.find_person(state, action.member)
    if member.id == host.id:
        raise RefusedError(Topic.NOTHING_TO_DO)
    if state.presenter:
        state = seats.give_role(state, state.presenter, Role.SPECTATOR)
    state = seats.make_host(state, member)
    # Answers that the presenter has not passed must not reach the screen.
    return phases.skip(state, host, action, world) if state.round.awaits_review else state


def deadlines(state: State) -> list[float]:
    of_claims = [claim.ends_at for claim in state.claims if claim.ends_at is not None]
    return [*of_claims, state.takeover.ends_at] if state.takeover else of_claims


def settle(state: State, world: World) -> State:
    """The takeover comes first, since who hosts decides who is asked about a claim."""
    if state.takeover and state.takeover.ends_at <= world.now:
        state = _taken_over(state, state.member(state.takeover.member))
    for claim in open_claims(state):
        if claim in state.claims:  # Granting a rival claim may have declined it.
            state = _settle_claim(state, claim, world.now)
    return state


def _settle_claim(state: State, claim: Claim, now: float) -> State:
    if not ((owner := state.member(claim.member)) and seats.holds_name(state, owner)):
        return _declined(state, claim)
    is_due = claim.ends_at is not None and claim.ends_at <= now
    if claim.stage is ClaimStage.ASKS_HOST:
        is_own = claim.member in (state.host, state.acting_host)
        if not (is_due or is_own) and (state.presenter or state.people_present):
            return state
        claim, is_due = replace(claim, stage=ClaimStage.ASKS_EVERYONE, ends_at=None), False
    if _witnesses(state, claim):
        return _with_claim(state, replace(claim, ends_at=None))
    if is_due:
        return _declined(state, claim) if state.is_locked else _granted(state, claim)
    return _with_claim(state, replace(claim, ends_at=claim.ends_at or now + SECONDS_TO_SAY_NO))


def _witnesses(state: State, claim: Claim) -> set[int]:
    """Who is left to ask when the host cannot answer, or does not."""
    return {person.id for person in state.people_present} - {claim.member, state.host}


def _taken_over(state: State, asker: Member | None) -> State:
    if asker is None or asker.role is not Role.PLAYER:
        return replace(state, takeover=None)
    if silent_host := state.member(state.host):
        state = state.with_member(silent_host, is_away=True)
    return seats.make_host(state, asker)


def _granted(state: State, claim: Claim) -> State:
    (owner,) = (member for member in state.members if member.id == claim.member)
    moved = replace(owner, browser=claim.browser, is_away=False, missed_deadlines=0)
    state = seats.without_claim_of(seats.free_browser(state, claim.browser), owner.browser)
    told = Claim(claim.id, owner.browser, owner.id, ClaimStage.SEAT_MOVED)
    for rival in open_claims(state):
        if rival.member == owner.id:
            state = _declined(state, rival)
    state = seats.update(_with_claim(state, told), moved)
    return seats.come_back(state, moved) if moved.role is Role.GONE else state


def _declined(state: State, claim: Claim) -> State:
    return _with_claim(state, replace(claim, stage=ClaimStage.DECLINED, ends_at=None))


def _with_claim(state: State, changed: Claim) -> State:
    claims = tuple(changed if claim.id == changed.id else claim for claim in state.claims)
    return replace(state, claims=claims)
