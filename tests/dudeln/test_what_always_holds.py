"""Every action, role, option, format and variant at random, with devices that die.

A new feature joins this test. Its buttons are pressed by themselves, since people press what their
page shows. Its secrets and points need a line in the checks.
"""

import html
import re
from collections import Counter, defaultdict
from itertools import count
from random import Random
from urllib.parse import urljoin

import pytest
from django.db import transaction
from msgspec.structs import replace

from dudeln.display.scores import audience_ranking
from dudeln.rules import actions, seats, timing
from dudeln.rules.formats import show
from dudeln.rules.formats.race import Race
from dudeln.rules.state import AUDIENCE, Phase, Role
from dudeln.rules.text import capitalised
from tests.dudeln.evening import CODE, ROW, Evening, Page

DEVICES = [f"device {number}" for number in range(8)]
STRANGER = "stranger"
FAN = re.compile(r'data-audience="([^"]*)"\s+data-score="(\d+)"')
QUOTE = re.compile(r"<q[^>]*>([^<]*)</q>")
# Two people's requests to host may have to run out, one after the other.
PATIENCE_SECONDS = 45
WAYS_OUT = ["back", "join", "take_over", "resume", "pass", "start", "rematch", "add_bot"]
MOVES = {
    Phase.CHOOSING: "choose",
    Phase.WRITING: "answer",
    Phase.VOTING: "vote",
    Phase.REVEAL: "ready",
}
CORNERS = {
    *("hide", "remove", "rename", "leave", "claim", "decide_claim", "take_over", "make_host"),
    *("count_as_true", "swap", "ask_about", "pass", "skip", "admit", "rematch", "watch", "lock"),
    *("pass_names", "waiting name"),
    *("finished", "audience", "review", "resent", "returned", "undone", "new host", "rescued"),
    *("choose", "game", "like", "admit_all", "all in", "house", "crowd", "in order"),
}
STEPS, MOST_EVENINGS = 70, 300

reached = Counter()


class Room:
    def __init__(self):
        self.numbers, self.dead, self.sent = count(), set(), []
        self.words, self.taken_down = defaultdict(set), set()
        self.people = set()
        self.unread_names = {}  # Each with its owner's id.
        self.last_scoreboard, self.at_the_table = {}, {}

    # What people do

    def open_a_room(self, rng):
        people, seats_taken = rng.randint(1, 5), rng.choice([2, 4, 4, 14])
        has_presenter, xeno = rng.random() < 0.5, rng.random() < 0.3
        sets = rng.choice(["standard", "about-us", "mix"])
        shape = rng.choice([{}, {"rounds": 2}, {"show": True}, {"show": True}, {"order": True}])
        self.table = table = Evening(rng.random())
        host = DEVICES[0]
        if has_presenter:
            table.give(host, actions.Present(self.word("Name")))
            if rng.random() < 0.7:
                self.send(host, {"action": "option", "name": "review", "value": "on"})
        for device in DEVICES[has_presenter:][:people]:
            self.send(device, {"action": "join"})
        if has_presenter and rng.random() < 0.4:
            self.press(host, rng, "pass_names")
        if seats_taken > 12:
            self.send(host, {"action": "option", "name": "everyone", "value": "on"})
        for _ in range(seats_taken - people):
            self.send(host, {"action": "add_bot"})
        self.send(host, {"action": "option", "name": "set", "value": sets})
        options = {"xeno": xeno, "review": has_presenter, **shape}
        table.state = replace(table.state, settings=replace(table.state.settings, **options))
        if rng.random() < 0.5:
            self.press(host, rng, "ask_about")
        self.send(host, {"action": "start"})

    def things_happen(self, rng):
        odds = {
            self.everybody_moves: 12,
            self.somebody_presses_a_button: 8,
            self.the_host_presses_a_button: 10,
            self.time_passes: 3,
            self.a_device_dies_or_wakes: 1,
            self.somebody_claims_a_seat: 1,
            self.somebody_leaves_and_returns: 1,
            self.an_action_is_sent_again: 1,
        }
        for step in rng.choices(list(odds), list(odds.values()), k=STEPS):
            step(rng)
            self.everything_holds()

    def everybody_moves(self, rng):
        table = self.table
        phase = table.phase
        if not table.state.is_running:
            return self.press(self.host, rng, "pass", "start", "rematch", "resume", "add_bot")
        subject = table.state.member(table.state.round.subject)
        if subject and subject.browser in self.living and rng.random() < 0.3:
            self.press(subject.browser, rng, "swap")
        for device in self.living:
            if table.phase is phase and table.state.member_at(device) and rng.random() < 0.9:
                self.press(device, rng, "like" if rng.random() < 0.05 else MOVES[phase])
        return self.pass_time(10 if table.phase is phase else 0)

    def somebody_presses_a_button(self, rng):
        self.press(rng.choice(self.living), rng)

    def the_host_presses_a_button(self, rng):
        favourites = (
            ("hide", "count_as_true", "remove", "admit", "admit_all") if rng.random() < 0.4 else ()
        )
        self.press(self.host, rng, *favourites)

    def time_passes(self, rng):
        if rng.random() < 0.2:
            self.table.go_down_for(rng.uniform(1, 100))
        self.pass_time(rng.choice([1, 21, 62]))

    def a_device_dies_or_wakes(self, rng):
        self.dead ^= {rng.choice([self.host, *DEVICES[:-1]])} - {DEVICES[-1]}

    def somebody_claims_a_seat(self, rng):
        state = self.table.state
        names = [each.name for each in state.members if seats.is_claimable(each)]
        newcomers = [each for each in self.living if not state.member_at(each)]
        name, device = rng.choice(names or [""]), rng.choice([*newcomers, rng.choice(self.living)])
        if rng.random() < 0.3:
            self.send(device, {"action": "leave"})
        self.send(device, {"action": "claim", "name": name})
        if rng.random() < 0.5:
            self.press(self.host, rng, "decide_claim")

    def somebody_leaves_and_returns(self, rng):
        """5. Nothing is lost by that."""
        device, before = rng.choice(self.living), self.table.state
        member = before.member_at(device)
        if member and self.send(device, {"action": "leave"}):
            self.send(device, {"action": "join", "name": member.own_name})
            after = self.table.state
            if (back := after.member_at(device)) and after.game.earnings == before.game.earnings:
                reached["returned"] += 1
                assert (back.role is Role.PRESENTER) == (member.role is Role.PRESENTER)
                assert back.wins >= member.wins
                assert after.game.scores[back.id] == before.game.scores[member.id]
                assert after.game.audience_scores[back.id] == before.game.audience_scores[member.id]

    def an_action_is_sent_again(self, rng):
        """5. Nothing is doubled by that, however many other pages have acted since."""
        device, fields = rng.choice(self.sent[-20:] or [(STRANGER, {"action": "back"})])
        table = self.table.rehearsal()
        for page in range(110):
            table.send(STRANGER, {"action": "watch", "page": page, "seq": 1})
        before = table.state
        table.send(device, fields)
        reached["resent"] += 1
        if before.member_at(device):
            assert (table.state.chat, table.state.round) == (before.chat, before.round)
            assert len(table.state.members) == len(before.members)

    # How they do it

    @property
    def living(self):
        return [device for device in DEVICES if device not in self.dead]

    @property
    def host(self):
        host = self.table.state.member(self.table.state.acting_host)
        return host.browser if host and host.browser not in self.dead else self.living[0]

    def word(self, kind):
        return f"{kind}{next(self.numbers)}z"

    def press(self, device, rng, *kinds):
        by_kind = defaultdict(list)
        for fields in self.table.page(device, is_screen=not kinds and rng.random() < 0.2).controls:
            if fields["action"] in kinds or not kinds:
                by_kind[fields["action"]].append(fields)
        if by_kind:
            kind = next((each for each in kinds if each in by_kind), None)
            kind = kind if "pass" in kinds else rng.choice(sorted(by_kind))
            fields = rng.choice(by_kind[kind])
            if kind == "answer" and rng.random() < 0.25:
                given = [self.table.truth, *self.table.state.round.answers.values()]
                fields["text"] = rng.choice(
                    [each for each in given if each not in self.taken_down] or ["x"]
                )
            self.send(device, fields)

    def send(self, device, fields):
        typed = {"name": self.word("Name"), "text": self.word("lie")}
        fields = typed | fields | {"page": "page", "seq": next(self.numbers)}
        before = self.table.state
        is_done = self.table.send(device, fields)
        if is_done:
            reached[fields["action"]] += 1
            self.sent.append((device, fields))
            self.note_words(before, device, fields)
        self.note_change(before)
        return is_done

    def pass_time(self, seconds):
        until = self.table.now + seconds
        while True:
            before, due = self.table.state, timing.due_at(self.table.state)
            self.table.now = max(self.table.now, min(until, due or until))
            self.table.catch_up()
            self.note_change(before)
            if self.table.now >= until:
                return

    def note_words(self, before, device, fields):
        kind, sender = fields["action"], before.member_at(device)
        self.note_unread_names(before, device, fields)
        if kind in ("answer", "say"):
            self.words[sender.id].add(fields["text"])
        elif kind == "hide":
            text = before.round.options[int(fields["option"]) - 1].text
            if fields.get("on") == "off":
                self.taken_down.discard(text)
            elif not text.startswith(("decoy", "truth")) or text == before.round.card.answer:
                self.taken_down.add(text)
        elif (
            kind == "rename" and "member" in fields and before.member(int(fields["member"])).browser
        ):
            member = before.member(int(fields["member"]))
            self.taken_down |= {member.name, member.own_name}
        elif kind == "remove" and (member := before.member(int(fields["member"]))).browser:
            own = self.words.pop(member.id, set()).difference(*self.words.values())
            self.taken_down |= {member.name, member.own_name}
            self.taken_down |= {*(each for each in own if each.startswith("lie"))}

    def note_unread_names(self, before, device, fields):
        sender = self.table.state.member_at(device)
        if fields["action"] == "pass_names":
            ids = range(int(fields["first"]), int(fields["last"]) + 1)
            for name in Page(before, device).regions["waiting-names"].names:
                if name.id in ids:
                    self.unread_names.pop(name.text, None)
        elif (
            fields["action"] in ("join", "rename", "character") and sender.id != before.acting_host
        ):
            is_new = fields["name"] not in {each.name for each in before.members}
            if before.presenter and before.settings.review and is_new:
                self.unread_names[fields["name"]] = sender.id
            else:
                self.unread_names.pop(fields["name"], None)

    def note_change(self, before):
        after = self.table.state
        reached.update({after.phase: 1, "review": after.round.awaits_review})
        reached.update({"all in": len(after.round.all_in), "crowd": len(after.round.ballots)})
        reached["in order"] += after.in_game and after.game.settings.order
        reached["house"] += any(
            not (each.authors or each.is_correct) for each in after.round.options
        )
        reached["audience"] += bool(after.round.audience_votes)
        if after.round.card.id != before.round.card.id:  # A set that ran out starts again.
            self.taken_down.discard(after.round.card.answer)
        if (after.phase is Phase.REVEAL and before.phase is not Phase.REVEAL) or (
            after.phase is Phase.REVEAL and after.round.id != before.round.id
        ):
            self.at_the_table[after.game.number, after.round.number] = {
                *(member.id for member in after.members if member.role is Role.PLAYER),
                *after.round.answers,
                *after.round.votes,
                *after.round.obliged,  # Leaving does not save anybody from Xeno's penalty.
            }
        if before.phase is Phase.REVEAL and after.phase is Phase.FINISHED:
            self.the_winner_topped_the_last_scoreboard(before)
        self.whoever_is_undone_is_told(before, after)

    # What holds

    def everything_holds(self):
        state = self.table.state
        pages = [self.table.page(device) for device in DEVICES if state.member_at(device)]
        screen = self.table.page(self.host, is_screen=True)
        self.what_was_taken_down_is_nowhere(*(each.html for each in [*pages, screen]))
        self.the_shared_screen_is_public(screen)
        self.unread_names_are_private(screen.html, self.table.page(STRANGER).html)
        for device, page in zip(filter(state.member_at, DEVICES), pages, strict=True):
            if (viewer := state.member_at(device).id) != state.acting_host:
                self.unread_names_are_private(page.html, viewer=viewer)
        self.nobody_is_stuck()
        self.the_host_can_reach_whoever_is_on_the_podium()
        if self.table.history_changed:
            self.table.history_changed = False
            self.what_was_taken_down_is_nowhere(self.table.in_the_admin())
            for number in range(max(1, state.game.number - 1), state.game.number + 1):
                page, rows = self.table.results(number)
                self.what_was_taken_down_is_nowhere(page, str(rows))
                self.unread_names_are_private(page, str(rows))
            if state.game.number:
                self.scores_agree(page, rows)

    def nobody_is_stuck(self):
        """1. Somebody who is left all alone gets the game going with their own page's buttons."""
        table, state = self.table.rehearsal(), self.table.state
        self.every_claim_is_decided_or_shown()
        device = self.living[next(self.numbers) % len(self.living)]
        member = state.member_at(device)
        may_lead = member and member.name and member.may_ask_to_host_at <= table.now
        # Nobody can take over from a presenter. A running game has a deadline.
        if state.is_running or not may_lead or state.presenter not in (None, member):
            assert not state.is_running or timing.due_at(state) <= table.now + 121
            return
        if state.presenter and not state.people_present:
            return  # She has nobody to play.
        while not table.state.is_running:
            if not (member := table.state.member_at(device)):
                return  # They did not say no to a claim on their seat.
            if member.role in AUDIENCE and not seats.may_sit_down(table.state):
                return  # Only players may take over.
            controls = {each["action"]: each for each in table.page(device).controls}
            ways = (controls[kind] | {"name": "Rescuer"} for kind in WAYS_OUT if kind in controls)
            if not any(table.send(device, fields) for fields in ways):
                assert table.now < self.table.now + PATIENCE_SECONDS, controls.keys()
                table.wait(5)
        reached["rescued"] += 1

    def every_claim_is_decided_or_shown(self):
        if not self.table.state.claims:
            return
        table = self.table.rehearsal()
        table.wait(PATIENCE_SECONDS)
        for claim in table.state.claims:
            if "whether you are" in table.page(claim.browser):
                state = table.state
                others = [
                    each
                    for each in state.people_present
                    if each.id not in (state.host, claim.member)
                ]
                assert others
                assert all(
                    f'name="claim" value="{claim.id}"' in table.page(each.browser)
                    for each in others
                )

    def what_was_taken_down_is_nowhere(self, *places):
        """2."""
        shown = set(re.findall(r"(?<![a-z])[a-z]++\d+z", " ".join(places).lower()))
        assert not shown & {word.lower() for word in self.taken_down}

    def unread_names_are_private(self, *places, viewer=None):
        """2. Only their owners and the host see them."""
        reached["waiting name"] += any(each.waiting_name for each in self.table.state.members)
        shown = set(re.findall(r"Name\d+z", " ".join(places)))
        assert not [name for name in shown if self.unread_names.get(name, viewer) != viewer]

    def the_host_can_reach_whoever_is_on_the_podium(self):
        """2."""
        state = self.table.state
        self.people |= {each.id for each in state.members if not each.is_bot}
        ranked = {each.member for each in state.game.standings}
        assert all(state.member(each) for each in self.people & ranked)

    def the_shared_screen_is_public(self, screen):
        """3. Even in the browser of a presenter, or of a host who plays."""
        state = self.table.state
        address = f"/dudeln/{CODE}/tv/"
        assert all(urljoin(address, link).startswith(address) for link in screen.links)
        assert "/present/" not in screen
        for offer in state.round.offers:
            assert offer.card.answer not in screen
        is_secret_vote = state.phase is Phase.VOTING and state.round.ballots
        if state.phase is Phase.WRITING or state.round.awaits_review or is_secret_vote:
            current = [self.table.truth, *state.round.answers.values()]
            assert not [text for text in current if text in screen and text != "x"]
        if state.phase in (Phase.WRITING, Phase.VOTING):
            assert state.round.card.story not in screen
            assert "data-correct" not in screen
            assert "All in" not in screen.html

    def scores_agree(self, page, rows):
        """4."""
        state, scoreboard = self.table.state, self.table.page(STRANGER).scores
        played = [row for row in rows if row.get("Role", "Player") == "Player"]
        totals = {row["Player"]: row["Total"] for row in played}
        assert scoreboard == {name: totals.get(name, 0) for name in scoreboard} or not state.in_game
        ids = {member.name: member.id for member in state.members if not member.is_bot}
        for row in played:
            if row["Player"] in ids:
                assert ids[row["Player"]] in self.at_the_table[state.game.number, row["Round"]]
        finds = Counter()
        finds.update(row["Player"] for row in rows if row not in played and row["Found the truth"])
        for member in state.members:
            assert finds[member.name] == state.game.audience_scores[member.id] or not member.name
        fans = dict(audience_ranking(state))
        assert fans == {name: int(score) for name, score in FAN.findall(page) if int(score)}
        as_fans = {row["Player"]: row["Total"] for row in rows if row not in played}
        assert fans == {name: total for name, total in as_fans.items() if total}
        assert fans.keys().isdisjoint(scoreboard if state.in_game else dict(ROW.findall(page)))
        if not state.removed_browsers:  # The state keeps no spare quotes for those that go.
            best = [capitalised(each.text, each.language) for each in state.game.quotes[:3]]
            assert best == [html.unescape(each) for each in QUOTE.findall(page)]
        finale = self.table.page(self.host).regions["stage"]
        if state.phase is Phase.FINISHED and getattr(finale, "winners", ()):
            standings = {each.person.name: each.score for each in finale.finishers}
            assert standings == {name: int(score) for name, score in ROW.findall(page)}
            assert standings == {name: totals.get(name, 0) for name in standings}
            assert set(finale.winners) == leaders(standings)
            assert scoreboard == {name: standings.get(name, 0) for name in scoreboard}

    def the_winner_topped_the_last_scoreboard(self, before):
        """4."""
        last = self.table.rehearsal()
        last.state, state = before, self.table.state
        finale, seen = self.table.page(STRANGER).regions["stage"], last.page(STRANGER).scores
        staying = {member.name for member in state.members}
        if hasattr(finale, "winners") and seen.keys() <= staying:
            final = {each.person.name: each.score for each in finale.finishers}
            if before.is_crowd:  # Its scoreboard has only the first five.
                assert seen.items() <= final.items()
                assert set(finale.winners) >= leaders(seen)
            else:
                assert (final, set(finale.winners)) == (seen, leaders(seen))

    def whoever_is_undone_is_told(self, before, after):
        """6. And everybody hears of a new host."""
        was = self.table.rehearsal()
        was.state = before
        for member in before.members:
            old, new = before.round, after.round
            still_here = after.member_at(member.browser)
            if member.browser and not still_here and after.member(member.id) not in (None, member):
                if after.member(member.id).browser != member.browser:
                    assert "another device" in self.table.page(member.browser)
            elif still_here and still_here.role is member.role and member.role is not Role.GONE:
                is_vote = before.phase is after.phase is Phase.VOTING and old.id == new.id
                picks = [each.votes | each.audience_votes for each in (old, new)]
                lost_pick = is_vote and member.id in picks[0] and member.id not in picks[1]
                is_unplayed = after.in_game and before.phase is not Phase.REVEAL
                lost_answer = is_unplayed and old.id != new.id and member.id in old.answers
                if lost_pick or lost_answer:
                    reached["undone"] += 1
                    assert self.is_news(was, member.browser)
        if before.host and after.host not in (None, before.host):
            reached["new host"] += 1
            host = after.member(after.host)
            assert f"{host.name} is the host now" in self.table.page(host.browser)

    def is_news(self, was, browser):
        old, new = (each.page(browser).regions["bulletin"] for each in (was, self.table))
        return new != old and type(new).__name__ == "Bulletin"


def leaders(scores):
    return {name for name, score in scores.items() if score == max(scores.values())}


@pytest.mark.django_db
def test_what_always_holds(monkeypatch, request):
    # An evening is too short for games to 20.
    monkeypatch.setattr(Race, "target", lambda self, players: 4)
    monkeypatch.setattr(show, "STAKES", (2, 3))
    monkeypatch.setattr(show, "FINALE", 2)
    for seed in count():
        missed = {corner for corner in CORNERS if not reached[corner]}
        if seed >= request.config.getoption("--evenings"):
            if not missed:
                break
            assert seed < MOST_EVENINGS, missed
        print(f"Evening {seed}")  # pytest shows this after a failure.
        with transaction.atomic():
            room, rng = Room(), Random(seed)
            room.open_a_room(rng)
            room.everything_holds()
            room.things_happen(rng)
            transaction.set_rollback(True)
