"""Everyone plays, with more than twelve."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.lib.errors import RefusedError
from dudeln.display import rendering
from dudeln.display.regions import BLANK
from dudeln.display.scene import Scene
from dudeln.display.viewer import Viewer
from dudeln.rules import actions, timeline
from dudeln.rules.notices import Topic
from dudeln.rules.state import Phase, Role
from question_sets.cards import Card
from tests.dudeln.rules.table import CROWD, Person, Table, numbered_cards, refused


def crowd(size, *commands, decoys=6, seed=0, cards=None, **details):
    table = Table(cards or numbered_cards(9, decoys=decoys), seed, **details)
    Person(table, "Teacher").is_given(actions.Present("Teacher"))
    table.seat(size)
    for command in (*commands, "/start"):
        Person(table, "Teacher").says(command)
    return table


@pytest.fixture
def teacher(table):
    return Person(table, "Teacher")


@pytest.fixture
def table():
    return crowd(30)


def ballots(table):
    """As the pages show them. Only one scene is made, since a crowd has many pages."""
    return {member.id: table.ballot_on(page) for member, page in table.pages()}


def vote_all(table, choose):
    for person, ballot in zip(table.people, ballots(table).values(), strict=True):
        pickable = [each for each in ballot if person.member.id not in each.authors]
        person.does("vote", option=choose(pickable).id)


def truth(ballot):
    return next(each for each in ballot if each.is_correct)


votes = given(
    size=st.one_of(st.integers(13, 20), st.integers(13, 100)),
    decoys=st.sampled_from([0, 1, 2, 6]),
    kinds_of_answer=st.sampled_from([1, 2, 3, 7, 20, 10**9]),
    share_who_write=st.sampled_from([0.1, 0.6, 1]),
    seed=st.integers(0, 2**32),
)


def at_the_vote(size, decoys, kinds_of_answer, share_who_write, seed):
    table, rng = crowd(size, decoys=decoys, seed=seed), Random(seed)
    for person in rng.sample(table.people, max(1, int(size * share_who_write))):
        own = rng.random() < 0.9 or not decoys
        decoy = table.state.round.card.decoys[:1]
        person.answers(f"Lie {rng.randrange(kinds_of_answer)}" if own else decoy[0])
    if table.phase is Phase.WRITING:
        table.wait_out_phase()
    return table


@settings(max_examples=40)
@votes
def test_ballots_are_fair(size, decoys, kinds_of_answer, share_who_write, seed):
    table = at_the_vote(size, decoys, kinds_of_answer, share_who_write, seed)
    dealt, options = ballots(table), table.state.round.options
    spare = table.state.round.ballots[0]
    in_common = [each for each in options if all(each in ballot for ballot in dealt.values())]
    assert all(len({*ballot}) == len(ballot) <= 8 for ballot in dealt.values())
    assert all(each.id in spare for each in in_common)
    for voter, ballot in dealt.items():
        assert all(each in in_common for each in ballot if voter in each.authors)
    offered = Counter(each for ballot in dealt.values() for each in ballot)
    counts = [
        offered[each] for each in options if each not in in_common and len(each.authors) < size
    ]
    assert max(counts, default=0) - min(counts, default=0) <= 1
    if len(options) >= size:
        assert sum(map(len, dealt.values())) >= 8 * size - 3


@settings(max_examples=40)
@votes
def test_no_comparison_of_ballots_singles_out_the_truth(
    size, decoys, kinds_of_answer, share_who_write, seed
):
    """Two false options are wherever the truth is, so no choice of phones can tell them apart."""
    table = at_the_vote(size, decoys, kinds_of_answer, share_who_write, seed)
    dealt, options = ballots(table), table.state.round.options
    where = {each: {voter for voter in dealt if each in dealt[voter]} for each in options}
    twins = [each for each in options if where[each] == where[truth(options)] == {*dealt}]
    assert len(twins) >= min(3, len(options))
    assert table.ballot_on(table.screen) == []


def test_neither_id_nor_place_tells_the_truth():
    places, ids = Counter(), Counter()
    for seed in range(150):
        table = crowd(13, seed=seed)
        table.all_answer()
        for ballot in ballots(table).values():
            places[ballot.index(truth(ballot))] += 1
        common = sorted(each.id for each in ballot if not each.authors)
        ids[common.index(truth(ballot).id)] += 1
    assert all(190 < places[place] < 300 for place in range(8))
    assert all(30 < ids[rank] < 70 for rank in range(3))


def test_two_decoys_are_kept_from_bluff_for_me(table):
    for person in table.people[:4]:
        person.answers(person.does("bluff").details["text"])
    table.wait_out_phase()
    house = [each for each in table.state.round.options if not (each.authors or each.is_correct)]
    assert [each.text[:5] for each in house] == ["Decoy", "Decoy"]


def test_only_what_is_on_ones_ballot_can_be_picked(table, ann):
    table.all_answer()
    other = next(
        each
        for each in table.state.round.options
        if each not in ann.ballot and ann.member.id not in each.authors
    )
    with refused(Topic.NO_SUCH_OPTION):
        ann.picks(other.text)


@pytest.mark.parametrize("size", [20, 100])
@pytest.mark.parametrize(("fooled", "points"), [(0, 0), (1, 1), (3, 6), (5, 15)])
def test_a_bluff_is_worth_the_same_in_any_crowd(size, fooled, points):
    table = crowd(size)
    table.all_answer()
    dealt = ballots(table)
    offered = Counter(each for ballot in dealt.values() for each in ballot)
    bluff = next(each for each in offered if each.authors and offered[each] == 5)
    victims = [voter for voter in dealt if bluff in dealt[voter]][:fooled]
    for person in table.people:
        pick = bluff if person.member.id in victims else truth(dealt[person.member.id])
        person.does("vote", option=pick.id)
    assert table.state.game.scores[bluff.authors[0]] == 1 + points


@pytest.mark.parametrize(("fooled", "points"), [(2, 0), (3, 1), (8, 1), (9, 3), (29, 15)])
def test_a_share_is_rounded_to_fifths(table, ann, fooled, points):
    ann.answers("The only bluff")
    table.wait_out_phase()
    for person in table.people[1 : 1 + fooled]:
        person.picks("The only bluff")
    table.wait_out_phase()
    assert ann.score == points


def test_the_reveal_has_the_five_best_and_each_phone_its_own_news_and_place(table):
    table.all_answer()
    vote_all(table, Random(1).choice)
    round_, screen = table.state.round, table.screen
    *bluffs, last = (round_.option(beat.options[0]) for beat in timeline.of(round_).beats)
    shares = {
        each: len(round_.voters(each)) / round_.offered(each)
        for each in round_.options
        if each.authors
    }
    assert ([shares[each] for each in bluffs], last.is_correct) == (
        sorted(shares.values())[-5:],
        True,
    )
    assert len(screen["stage"].options) == 6
    assert (
        sorted(row.score for row in screen["scoreboard"].rows) == sorted(table.scores.values())[-5:]
    )
    for member, page in table.pages():
        place = 1 + sum(score > table.scores[member.name] for score in table.scores.values())
        assert (page["own-score"].row.place, len(page["news"].items)) == (place, 2)
        html = "".join(rendering.all_html(page, "en").values())
        assert html.count(f'data-player="{member.name}"') == 1


def test_phones_hear_nothing_of_the_others_moves_and_the_screen_counts_them(
    table, ann, ben, teacher
):
    before = ann.sees
    ben.answers("A hat")
    assert ann.sees == before
    assert (table.screen["headcount"].done, teacher.sees["headcount"].of) == (1, 30)


def test_when_nine_in_ten_are_done_ten_seconds_remain(table):
    for person in table.people[:26]:
        person.answers(person.bluff)
    assert table.seconds_left == 60
    table.people[26].answers("The 27th")
    assert table.seconds_left == 10
    table.wait(4)
    table.people[27].answers("The 28th")
    assert table.seconds_left == 6


def test_twelve_play_as_ever():
    table = crowd(12)
    for person in table.people[1:]:
        person.answers(person.bluff)
    assert table.seconds_left == 60
    table.wait_out_phase()
    assert len(table.ballot_on(table.screen)) == 12


def test_the_host_can_count_any_bluff_as_true(table, teacher, ann):
    table.all_answer()
    vote_all(table, truth)
    assert len(teacher.sees["all-answers"].sheet.answers) == 30
    assert (ann.sees["all-answers"], teacher.sees_on_screen["all-answers"]) == (BLANK, BLANK)
    teacher.does("count_as_true", option=table.option(ann.bluff).id)
    assert "knew" in [item.kind for item in ann.sees["news"].items]


def reveal_with_cards(table):
    table.all_answer()
    vote_all(table, lambda ballot: next(each for each in ballot if each.authors))
    return timeline.of(table.state.round)


def test_the_host_can_stop_the_clock_to_read_all_answers(table, teacher, ann):
    moments = reveal_with_cards(table)
    teacher.does("pause")
    assert "all-answers" not in teacher.sees
    teacher.does("resume")
    table.wait(moments.ends)
    teacher.does("pause")
    assert len(teacher.sees["all-answers"].sheet.answers) == 30
    assert "all-answers" not in {*ann.sees, *teacher.sees_on_screen}
    teacher.does("count_as_true", option=table.option(ann.bluff).id)
    teacher.does("resume")
    assert "knew" in [item.kind for item in ann.sees["news"].items]


def test_the_tools_on_a_shared_screen_list_only_cards_and_none_before_its_time(table, teacher):
    moments = reveal_with_cards(table)
    tools = teacher.sees_on_screen["host-tools"]
    starts = {option: beat.starts for option, beat in moments.by_option.items()}
    assert {each.id: each.at for each in tools.hideable} == starts
    assert {each.id for each in tools.sheet.answers} == {*starts} - {table.state.round.truth.id}
    assert tools.sheet_at == moments.standings
    table.wait(moments.beats[1].starts)
    teacher.does("pause")
    tools = teacher.sees_on_screen["host-tools"]
    assert {each.id for each in tools.hideable} == {beat.options[0] for beat in moments.beats[:2]}
    assert tools.sheet is None


def test_a_presenter_with_only_the_shared_screen_can_judge_in_a_pause(table, teacher):
    table.wait(reveal_with_cards(table).ends)
    teacher.does("pause")
    tools = teacher.sees_on_screen["host-tools"]
    assert (len(tools.sheet.answers), tools.sheet_at) == (5, 0)
    assert (tools.sheet.question, tools.sheet.truth) == (
        table.state.round.card.question,
        table.state.round.truth.text,
    )
    teacher.does("hide", option=tools.sheet.answers[0].id)
    assert len(teacher.sees_on_screen["host-tools"].sheet.answers) == 4


def test_a_shared_screen_tells_its_presenter_only_how_many_names_wait():
    table = crowd(13, "/option review on")
    Person(table, "Latecomer").joins()
    teacher = Person(table, "Teacher")
    assert teacher.sees_on_screen["requests"].unread_names == 1
    assert "Latecomer" not in str(teacher.sees_on_screen)


@pytest.mark.parametrize("seed", range(3))
def test_the_answer_that_is_most_like_the_truth_is_read_first(seed):
    answers = ["Water passes through a membrane", "Breathing through the skin", "A bone disease"]
    card = Card(1, "Osmosis", "Water moving through a membrane")
    table = crowd(3, "/option review on", cards=[card], seed=seed)
    for pupil, answer in zip(reversed(table.people), answers, strict=True):
        pupil.answers(answer)
    assert [each.text for each in Person(table, "Teacher").sees["desk"].sheet.answers] == answers


def test_a_presenter_reads_likely_truths_and_doubtful_words_first():
    table = crowd(30, "/option review on")
    *others, ann, ben = table.people
    ann.answers(f"{table.truth}, I think")
    ben.answers("Hitler's dog")
    for person in others:
        person.answers(person.bluff)
    teacher = Person(table, "Teacher")
    first, second, third, *_ = teacher.sees["desk"].sheet.answers
    assert [each.authors[0].name for each in (first, second)] == [ben.name, ann.name]
    assert (first.is_doubtful, second.may_be_true, third.may_be_true) == (True, True, False)
    teacher.does("hide", option=first.id)
    teacher.does("count_as_true", option=second.id)
    teacher.does("pass")
    assert len(table.options) == 28 + 3
    assert {len(ballot) for ballot in ballots(table).values()} <= {7, 8}


def test_xeno_deals_only_bluffs():
    table = crowd(20, "/option xeno on")
    table.all_answer()
    assert all(each.authors for ballot in ballots(table).values() for each in ballot)
    assert table.truth not in table.options


def test_the_subject_of_about_us_scores_by_the_share_who_know_them():
    cards = [Card(1, "What would {name} order?", "Soup", decoys=("Tea", "Cake"))]
    table = crowd(41, cards=cards, kind="friends")
    table.all_answer()
    ann, *others = table.people
    for person in others[:24]:
        person.picks(ann.bluff)
    table.wait_out_phase()
    assert ann.score == 3


def test_latecomers_pick_along_and_are_admitted_together(table, teacher):
    late = [Person(table, name) for name in CROWD[30:35]]
    table.all_answer()
    for person in late:
        person.joins()
    late[0].picks(table.truth)
    assert (len(late[0].ballot), teacher.sees["requests"].waiting) == (8, 5)
    teacher.does("admit_all")
    table.wait_out_phase()
    teacher.does("next")
    assert len(table.names) == 35


def test_the_option_seats_the_audience_and_gives_the_seats_back():
    table = Table()
    ann, *_ = table.seat(12)
    for name in (*CROWD[12:], "One too many"):
        Person(table, name).joins()
    ann.says("/option everyone on")
    assert table.names == list(CROWD)
    assert max(Counter(each.character for each in table.state.players).values()) == 7
    Person(table, "Ben").does("leave")
    ann.says("/option everyone off")
    assert table.names == ["Ann", *CROWD[2:13]]
    assert len({each.colour for each in table.state.players}) == 12
    assert len(table.state.with_role(Role.SPECTATOR)) == 88


def test_a_scene_names_everybody_to_whom_it_is_news(teacher):
    table, rng = crowd(13, "/option rounds 5"), Random(2)
    Person(table, "Late").joins()
    people = [*table.people, Person(table, "Late"), teacher]
    viewers = [Viewer(each.browser, "en", "") for each in people]
    scene, spared = Scene("CODE", table.state), 0
    for step in range(400):
        with suppress(RefusedError):
            action = rng.choice(["answer", "vote", "like", "unlike", "ready"])
            rng.choice(people).does(action, text=f"Lie {step}", option=rng.randint(1, 16))
        table.wait(0.5)
        before, scene = scene, Scene("CODE", table.state, before=scene)
        for viewer in viewers:
            if scene.concerns is not None and viewer.browser not in scene.concerns:
                assert scene.seen_by(viewer) == before.seen_by(viewer)
                spared += 1
    assert spared > 3000


def test_the_subject_of_about_us_is_no_straggler():
    table = crowd(14, cards=[Card(1, "What would {name} order?", "Soup")], kind="friends")
    for person in table.people[1:]:
        person.answers(person.bluff)
    assert table.seconds_left == 60
