"""No program can tell every paraphrase, so the host can."""

import pytest

from dudeln.rules import actions
from dudeln.rules.notices import Topic
from dudeln.rules.state import Phase
from question_sets.cards import Card
from tests.dudeln.rules.table import Person, Table, refused


def count(host, text, **fields):
    host.does("count_as_true", option=host.table.option(text).id, **fields)


def test_the_round_is_scored_again_and_that_can_be_taken_back(reveal, ann, ben):
    reveal.wait(reveal.seconds_left - 1)
    count(ann, ann.bluff)
    assert reveal.scores == {"Ann": 1, "Ben": 1, "Cleo": 1}
    assert [person.name for person in ben.card(reveal.truth).knew] == ["Ann"]
    assert [item.kind for item in ben.sees["news"].items] == ["found"]
    assert (ben.hears, reveal.seconds_left, reveal.state.game.quotes) == (["counted"], 10, ())
    count(ann, ann.bluff, on="off")
    assert reveal.scores == {"Ann": 4, "Ben": 0, "Cleo": 0}
    assert [quote.text for quote in reveal.state.game.quotes] == [ann.bluff]


def test_the_truth_is_not_called_unfound_once_it_was_found_in_other_words(voting, ann, ben, cleo):
    ann.picks(ben.bluff)
    ben.picks(ann.bluff)
    cleo.picks(ann.bluff)
    count(ann, cleo.bluff)
    assert ben.card(voting.truth).is_unfound
    count(ann, ann.bluff)
    assert not ben.card(voting.truth).is_unfound


def test_if_that_changes_who_has_won_the_game_follows(writing, ann):
    writing.play_until_decided()
    count(ann, ann.bluff)
    writing.all_get_ready()
    assert (writing.phase, ann.score) == (Phase.WRITING, 17)


def test_only_the_host_may_and_only_a_bluff_in_the_reveal(voting, ann, ben):
    with refused(Topic.STALE):
        count(ann, ben.bluff)
    voting.all_pick_truth()
    with refused(Topic.HOST_ONLY):
        count(ben, ben.bluff)
    with refused(Topic.NOTHING_TO_DO):
        count(ann, voting.truth)


def test_xeno_has_no_truth_to_count_as(table, ann, ben):
    ann.says("/option xeno on")
    ann.does("start")
    table.all_answer()
    table.wait_out_phase()
    with refused(Topic.NOTHING_TO_DO):
        count(ann, ben.bluff)


class TestInAReview:
    @pytest.fixture
    def table(self):
        table = Table()
        teacher = Person(table, "Teacher")
        teacher.is_given(actions.Present("Teacher"))
        table.seat(4)
        teacher.says("/option review on")
        teacher.does("start")
        table.all_answer()
        return table

    @pytest.fixture
    def teacher(self, table):
        return Person(table, "Teacher")

    def test_the_bluff_leaves_the_ballot_and_its_author_is_told(self, table, teacher, ann, ben):
        count(teacher, ann.bluff)
        teacher.does("pass")
        assert ann.bluff not in table.options
        assert [each.id for each in ben.ballot] == [1, 2, 3, 4]
        assert (ann.sees["task"].undone, ben.sees["task"].undone) == ("counted_as_true", "")
        table.all_pick_truth()
        assert [person.name for person in ben.card(table.truth).knew] == ["Ann"]

    def test_with_no_bluff_left_there_is_no_vote(self, table, teacher):
        for person in table.people:
            count(teacher, person.bluff)
        teacher.does("pass")
        assert table.phase is Phase.REVEAL

    def test_hiding_has_a_way_back_and_cannot_hit_the_truth(self, table, teacher, ann, ben):
        assert teacher.sees["desk"].sheet.question == table.state.round.card.question
        assert teacher.sees["host-tools"].hideable == ()
        with refused(Topic.NO_SUCH_OPTION):
            teacher.does("hide", option=table.option(table.truth).id)
        teacher.does("hide", option=table.option(ann.bluff).id)
        teacher.does("hide", option=table.option(ann.bluff).id, on="off")
        teacher.does("pass")
        assert ben.card(ann.bluff).text == ann.bluff.upper()

    def test_a_removed_pupils_answer_never_reaches_the_screen(self, table, teacher, ann):
        teacher.does_to("remove", ann)
        with refused(Topic.NOTHING_TO_DO):
            teacher.does("hide", option=table.option(ann.bluff).id, on="off")
        teacher.does("pass")
        assert ann.bluff.upper() not in repr(table.screen).upper()

    def test_leaving_or_handing_over_releases_no_unread_answer(self, table, teacher, ann):
        teacher.does("leave")
        assert (table.host, teacher.sees["door"].standing) == ("Teacher", "gone")
        teacher.joins()
        assert len(teacher.sees["desk"].sheet.answers) == 4
        teacher.does_to("make_host", ann)
        assert (table.phase, ann.hears) == (Phase.WRITING, ["skipped", "new_host"])

    def test_with_every_bluff_hidden_the_truth_is_not_given_away(self, table, teacher):
        for person in table.people:
            teacher.does("hide", option=table.option(person.bluff).id)
        teacher.does("pass")
        assert (table.phase, set(table.scores.values())) == (Phase.REVEAL, {0})

    def test_a_round_whose_subject_wrote_an_unfit_truth_is_replaced(self, table, teacher, ann):
        table.deck.add("Friends", [Card(900 + n, "{name}?", "x") for n in range(3)], "friends")
        teacher.does("end")
        teacher.says("/option set Friends")
        teacher.does("rematch")
        table.all_answer()
        teacher.does("hide", option=table.option(ann.bluff).id)
        teacher.does("pass")
        assert (table.phase, ann.hears) == (Phase.WRITING, ["skipped"])
