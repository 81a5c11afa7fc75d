"""What the results tell a teacher, about each question and each pupil."""

import pytest

from dudeln.models import Answer, Player, Round, Vote
from question_sets.models import Question
from tests.dudeln.games import all_answer, bluff_of, play_round, state_of, truth_of
from tests.dudeln.site import html
from tests.dudeln.test_results import results, table


def knowledge(visitor):
    """By name: how much they knew, and each round's outcome."""
    return {
        row.th.text: [cell.b["aria-label"] if cell.b else cell.text for cell in row.select("td")]
        for row in results(visitor).select(".knowledge tbody tr")
    }


def words(element):
    return " ".join(element.text.split())


@pytest.fixture
def lesson(site, players, ann, ben, cleo):
    """Ann types the truth, Ben finds it, Cleo and Dan fall for Ben, and Eva does not vote."""
    dan, eva = (site.visitor(name).join(ann.code) for name in ("dan", "Eva"))
    ann.does("start")
    ann.act("answer", round=1, text=truth_of(ann))
    all_answer([*players, dan, eva])
    ann.vote(bluff_of(cleo))
    ben.vote(truth_of(ann))
    cleo.vote(bluff_of(ben))
    dan.vote(bluff_of(ben))
    site.wait(31)


def test_the_page_says_what_each_pupil_knew_and_how_each_question_went(lesson, ann):
    ann.does("end")
    assert list(knowledge(ann).items()) == [
        ("Ann", ["1/1", "Typed the truth"]),
        ("Ben", ["1/1", "Found the truth"]),
        ("Cleo", ["0/1", "Was misled"]),
        ("dan", ["0/1", "Was misled"]),
        ("Eva", ["0/1", "Did not vote"]),
    ]
    page = results(ann)
    assert words(page.select_one(".found-share")) == "1 of 5 found the truth"
    assert [each.parent.bdi.text for each in page.select(".rounds .badge")] == ["Bluff of Ben"]


def test_the_table_says_the_same(lesson, ann):
    ann.does("end")
    rows = table(ann)
    assert {row["Player"]: row["Outcome"] for row in rows} == {
        name: outcome for name, (_, outcome) in knowledge(ann).items()
    }
    assert {tuple(row.values())[-4:] for row in rows} == {("5", "1", "Bluff of Ben", "2")}


def test_a_bluff_that_counts_as_true_misled_nobody(lesson, ann, ben):
    ann.does("count_as_true", option=ann.options[bluff_of(ben)])
    ann.does("end")
    assert knowledge(ann)["dan"] == ["1/1", "Found the truth"]
    assert tuple(table(ann)[0].values())[-4:] == ("5", "3", "Bluff of Cleo", "1")


def test_what_was_taken_down_is_not_named_as_most_misleading(lesson, ann, ben):
    ann.does("remove", member=2)
    ann.does("end")
    assert table(ann)[0]["Misled most"] == "(hidden)"
    for page in (results(ann), html(ann.get(f"{ann.path}games/1/1/"))):
        assert "Ben" not in page.text


def test_a_latecomer_is_not_judged_on_rounds_they_missed_and_a_bot_not_at_all(site, reveal, ann):
    dan = site.visitor("Dan").join(ann.code)
    ann.does("add_bot")
    ann.does("next")
    all_answer([ann])
    site.wait(62)
    dan.vote(truth_of(ann))
    site.wait(31)
    ann.does("end")
    assert list(knowledge(ann)) == ["Ann", "Ben", "Cleo", "Dan"]
    assert knowledge(ann)["Dan"] == ["1/1", "", "Found the truth"]


def test_without_a_truth_there_is_nothing_to_know(players, ann, ben):
    ann.does("option", name="xeno", value="on")
    ann.does("start")
    all_answer(players)
    for player in players:
        player.vote(bluff_of(ben if player is ann else ann))
    ann.does("end")
    assert results(ann).select(".knowledge, .found-share, .rounds .badge") == []
    cells = {
        (row["Knew it"], row["Found the truth"], row["Outcome"], *list(row.values())[-4:])
        for row in table(ann)
    }
    assert cells == {("",) * 7}


def test_a_crowds_round_is_summed_up_and_has_a_page_of_its_own(site, writing, players, ann):
    play_round(players)
    ann.does("end")
    round_ = Round.objects.get()
    for number in range(10, 30):
        pupil = Player.objects.create(
            room=round_.game.room, number=number, name=f"Pupil{number}", is_bot=False, has_seat=True
        )
        Answer.objects.create(round=round_, player=pupil, option=number, text=f"Lie{number}")
        Vote.objects.create(round=round_, player=pupil, option=29, is_correct=False)
        round_.players.append(number)
    round_.save()

    summary = results(ann).select_one(".rounds > li")
    assert len(summary.select("p")) == 3
    assert words(summary.select("p")[1]) == "Misled most Lie29 Bluff by Pupil29 · Picked by 20"
    whole = html(ann.get(summary.select("a")[-1]["href"])).text
    assert all(f"Lie{number}" in whole for number in range(10, 30))
    assert all(whole.count(f"Pupil{number}") == 2 for number in range(10, 30))
    assert ann.get(f"{ann.path}games/1/2/").status_code == 404
    assert site.visitor("Stranger").get(f"{ann.path}games/1/1/").status_code == 403


def test_the_house_can_mislead_most(site):
    Question.objects.update(decoys="A spoon | A hat | A kite")
    ann, ben = site.room("Ann", "Ben")
    ann.does("start")
    all_answer([ann, ben])
    decoy = next(each for each in state_of(ann).round.options if not (each.authors or each.is_true))
    for player in (ann, ben):
        player.does("vote", option=decoy.id)
    ann.does("end")
    assert words(results(ann).select_one(".rounds .badge").parent.small) == (
        "The house’s bluff · Picked by Ann and Ben"
    )
    assert table(ann)[0]["Misled most"].lower() == decoy.text.lower()


def test_a_rounds_page_waits_for_the_end_of_its_reveal(reveal, ann):
    assert ann.get(f"{ann.path}games/1/1/").status_code == 404
