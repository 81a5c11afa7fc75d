"""A host without a seat, and keeping words off the screen."""

import pytest

from dudeln.rules import actions
from dudeln.rules.notices import Topic
from dudeln.rules.state import Phase
from tests.dudeln.rules.table import Person, Table, refused


@pytest.fixture
def table():
    table = Table()
    Person(table, "Teacher").is_given(actions.Present("Teacher"))
    table.seat(3)
    return table


@pytest.fixture
def teacher(table):
    return Person(table, "Teacher")


@pytest.fixture
def writing(table, teacher):
    teacher.does("start")
    return table


def test_a_presenter_hosts_without_playing_and_is_never_away(writing, teacher, ann):
    with refused(Topic.PLAYERS_ONLY):
        teacher.answers("A hat")
    writing.all_answer()
    with refused(Topic.PLAYERS_ONLY):
        teacher.picks(ann.bluff)
    writing.wait(3600)
    ann.does("back")
    assert (writing.names, writing.host) == (["Ann", "Ben", "Cleo"], "Teacher")


def test_nobody_takes_over_from_a_presenter_or_claims_their_name(ann, dan):
    with refused(Topic.PRESENTER_STAYS):
        ann.does("take_over")
    with refused(Topic.NAME_TAKEN):
        dan.joins("Teacher")
    with refused(Topic.NO_SUCH_PERSON):
        dan.does("claim", name="Teacher")


def test_the_shared_screen_has_the_presenters_controls_but_not_the_private_link(
    table, teacher, ann
):
    assert teacher.sees_on_screen["desk"].is_host
    assert not ann.sees_on_screen["desk"].is_host
    assert teacher.sees["room-tools"].presenter_link
    assert not any(
        "/present/" in repr(each) for each in (teacher.sees_on_screen, ann.sees, table.screen)
    )


def test_a_second_device_hosts_too_until_the_role_is_handed_over(table, teacher, ann, eva):
    eva.is_given(actions.AddPresenterDevice())
    eva.does("start")
    teacher.does("pause")
    eva.does_to("make_host", ann)
    assert (table.host, eva.member, teacher.member.role) == ("Ann", None, "spectator")


def test_the_filter_is_on_for_a_presenter_and_refuses_rude_names_answers_and_chat(
    writing, ann, dan, teacher
):
    before = writing.state
    for attempt in (
        dan.joins,
        ann.answers,
        ann.says,
        lambda name: teacher.does("rename", name=name),
    ):
        with refused(Topic.RUDE):
            attempt("Sh1thead")
    assert writing.state == before
    teacher.does("end")
    teacher.says("/option filter off")
    assert ann.says("Sh1thead") is None


def test_a_presenter_can_read_and_hide_answers_before_anyone_else_sees_them(
    table, teacher, ann, ben
):
    teacher.says("/option review on")
    teacher.does("start")
    table.all_answer()
    table.wait(600)
    assert ann.bluff.upper() not in repr([ben.sees, teacher.sees_on_screen]).upper()
    assert {each.text for each in teacher.sees["desk"].sheet.answers} == {
        each.bluff for each in table.people
    }

    teacher.does("hide", option=table.option(ann.bluff).id)
    teacher.does("pass")
    assert (table.phase, table.seconds_left) == (Phase.VOTING, 30)
    assert ann.bluff not in table.options
    assert ann.sees["task"].undone == "answer_hidden"


def test_only_a_presenter_may_read_answers_first():
    ann, *_ = Table().seat(3)
    with refused(Topic.PRESENTER_ONLY):
        ann.says("/option review on")


def test_hiding_an_answer_frees_its_votes_and_keeps_it_off_every_screen(
    voting, teacher, ann, ben, cleo
):
    ben.picks(ann.bluff)
    teacher.does("hide", option=voting.option(ann.bluff).id)
    assert ben.status_of(ben) == "busy"
    with refused(Topic.HIDDEN_OPTION):
        cleo.picks(ann.bluff)
    voting.all_pick_truth()
    assert ann.bluff not in repr([ben.sees, voting.screen])


def test_an_answer_hidden_in_the_reveal_keeps_its_points_and_is_not_quoted(reveal, teacher, ann):
    teacher.does("hide", option=reveal.option(ann.bluff).id)
    assert ann.bluff not in repr(reveal.screen)
    teacher.does("end")
    assert (ann.score, reveal.screen["stage"].best_bluffs) == (4, ())


def test_hiding_the_truth_looks_like_hiding_a_bluff_and_it_stays_hidden(voting, teacher, ann):
    teacher.does("hide", option=voting.option(voting.truth).id)
    assert ann.card(voting.truth).text == ""
    voting.wait_out_phase()
    assert (ann.card(voting.truth).text, ann.card(voting.truth).is_correct) == ("", True)


def test_the_host_renames_anyone_at_any_time_and_the_old_name_is_gone(reveal, teacher, ann):
    ann.says("Hello")
    with refused(Topic.GAME_RUNNING):
        ann.does("rename", name="Annie")
    teacher.does("rename", member=ann.member.id, name="Team 1")
    teacher.does("end")
    teacher.does("rename", member=ann.member.id, name="Team One")
    assert reveal.screen["stage"].winners == ("Team One",)
    assert teacher.sees["line-0"].line.name == "Team One"


def test_with_the_chat_off_its_lines_are_hidden_and_commands_still_work(teacher, ann):
    ann.says("Hello")
    teacher.does("chat", on=False)
    with refused(Topic.CHAT_OFF):
        ann.says("Hello?")
    assert "Hello" not in repr(ann.sees)
    assert ann.says("/help").topic is Topic.HELP
