"""Those without a seat play along."""

import pytest

from dudeln.display.backdrop import OwnScore
from dudeln.rules.state import Phase
from tests.dudeln.rules.table import CAST, Person


@pytest.fixture
def fans(voting):
    fans = [Person(voting, name) for name in CAST[3:7]]
    for fan in fans:
        fan.joins()
    return fans


def test_they_hold_nothing_up_change_no_score_and_have_a_ranking_of_their_own(
    voting, fans, ann, ben
):
    dan, eva, finn, _ = fans
    dan.picks(ann.bluff)
    dan.picks(voting.truth)
    eva.picks(voting.truth)
    finn.picks(ben.bluff)
    assert (dan.card(voting.truth).is_picked, finn.card(voting.truth).is_picked) == (True, False)
    voting.all_pick_truth()

    voting.wait(15)
    assert (voting.phase, voting.scores) == (Phase.REVEAL, {"Ann": 1, "Ben": 1, "Cleo": 1})
    assert [ann.card(text).audience_percent for text in (voting.truth, ben.bluff, ann.bluff)] == [
        67,
        33,
        0,
    ]
    assert voting.screen["audience"].leaders == (("Dan", 1), ("Eva", 1))
    assert [fan.sees["own-score"] for fan in (dan, finn)] == [
        OwnScore("Dan", 1),
        OwnScore("Finn", 0),
    ]
    ann.does("end")
    assert voting.screen["stage"].audience_winners == ("Dan", "Eva")


def test_without_their_picks_a_card_shows_no_share(reveal, ann):
    assert ann.card(reveal.truth).audience_percent is None


def test_someone_who_is_admitted_starts_at_no_points(voting, fans, ann, dan):
    dan.picks(voting.truth)
    ann.does_to("admit", dan)
    voting.all_pick_truth()
    voting.wait(15)
    ann.does("next")
    assert voting.scores["Dan"] == 0


@pytest.mark.parametrize(
    ("actions", "best"), [(["end"], ("Eva", "Dan")), (["next", "end"], ("Eva",))]
)
def test_the_audiences_winners_are_those_without_a_place_among_the_players(
    voting, fans, ann, actions, best
):
    for fan in fans[:2]:
        fan.picks(voting.truth)
    ann.does_to("admit", fans[0])
    voting.all_pick_truth()
    voting.wait(15)
    for action in actions:
        ann.does(action)
    assert voting.screen["stage"].audience_winners == best


def test_a_rematch_swaps_seats_with_the_longest_waiting_and_the_host_stays(table, ann):
    table.seat(11)
    ann.does("add_bot")
    for name in ("Lu", "Mia", "Nils"):
        Person(table, name).joins()
    ann.does("start")
    ann.does("end")
    ann.does("rematch", rotate=True)
    assert table.names == ["Ann", *CAST[3:]]
    ann.does("end")
    ann.does("rematch", rotate=True)
    assert table.names == ["Ann", *CAST[5:], "Ben", "Cleo"]
    assert len({(each.colour, each.character) for each in table.state.players}) == 12


def test_a_vote_lasts_15_seconds_unless_the_audience_has_finished(voting, fans):
    voting.wait(4)
    voting.all_pick_truth()
    assert (voting.phase, voting.seconds_left) == (Phase.VOTING, 11)
    for fan in fans:
        fan.picks(voting.truth)
    assert voting.phase is Phase.REVEAL
