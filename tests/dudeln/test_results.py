"""A game's results: the page, the table and the picture."""

import csv
import struct
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from dudeln.models import Player
from tests.dudeln.games import (
    all_answer,
    all_fall_for_the_first,
    bluff_of,
    play_game,
    play_round,
    question_of,
    truth_of,
)
from tests.dudeln.site import html


def results(visitor, number=1):
    return html(visitor.get(f"{visitor.path}games/{number}/"))


def table(visitor):
    return list(
        csv.DictReader(
            visitor.get(f"{visitor.path}games/1.csv").content.decode("utf-8-sig").splitlines()
        )
    )


def test_a_game_keeps_its_page_after_a_rematch(players, ann, ben):
    play_game(players)
    ann.does("rematch")
    page = results(ben)
    assert page.h1.text.strip() == "Ann wins!"
    assert {row["data-player"]: row["data-score"] for row in page.select("[data-player]")} == {
        "Ann": "20",
        "Ben": "0",
        "Cleo": "0",
    }
    assert (len(page.select(".rounds > li")), len(page.select(".best-bluffs > li"))) == (5, 3)
    assert results(ben, 2).h1.text.strip() == "This game is still being played"
    assert ben.get(f"{ben.path}games/3/").status_code == 404


def test_a_round_says_who_knew_who_found_and_who_fooled_whom_once_its_reveal_is_over(
    site, writing, players, ann, ben
):
    question, eva = question_of(ann), site.visitor("Eva").join(ann.code)
    ben.act("answer", round=1, text=question.answer)
    all_answer(players)
    eva.vote(question.answer)
    for player in players:
        player.vote(question.answer if player is ann else bluff_of(ann))
    assert question.answer not in results(ben).text
    ann.does("next")

    page = results(eva)
    (entry,) = page.select(".rounds > li")
    assert question.text in entry.h3.text
    assert [[part.text for part in line.select("bdi")] for line in entry.select("p")][:2] == [
        [question.answer, "Ann", "Ben"],
        [bluff_of(ann), "Ann", "Ben", "Cleo"],
    ]
    assert page.select_one("[data-audience=Eva]")["data-score"] == "1"
    assert truth_of(ann) not in page.text


@pytest.mark.parametrize("ending", ["/", ".csv", ".png"])
def test_results_are_for_the_rooms_people_alone(site, players, ann, ben, cleo, ending):
    play_game(players)
    ben.does("leave")
    ann.does("remove", member=3)
    visitors = [ann, ben, cleo, site.visitor("Eva").visit(ann.code)]
    assert [each.get(f"{ann.path}games/1{ending}").status_code for each in visitors] == [
        200,
        200,
        403,
        403,
    ]


def test_in_the_table_players_text_stays_text(site):
    ann, ben, cleo = site.room("=1+1", "Ben", "@Cleo")
    ann.does("start")
    ann.answer('=HYPERLINK("x"), "y"')
    ben.answer("-2+3")
    cleo.answer("Größe; 1")
    ann.vote(truth := truth_of(ann))
    ben.vote("Größe; 1")
    cleo.vote(truth)
    ann.does("end")
    rows = [
        [row[name] for name in ("Player", "Answer", "Found the truth", "Points")]
        for row in table(ann)
    ]
    assert rows == [
        ["'@Cleo", "Größe; 1", "1", "2"],
        ["'=1+1", """'=HYPERLINK("x"), "y\"""", "1", "1"],
        ["Ben", "'-2+3", "0", "0"],
    ]


def test_xenos_penalty_and_forfeit_are_in_the_history(site, players, ann, ben, cleo):
    ann.does("option", name="xeno", value="on")
    ann.does("start")
    all_answer(players)
    ben.vote(bluff_of(ann))
    cleo.vote(bluff_of(ann))
    site.wait(31)
    ann.does("end")
    text = " ".join(results(ann).select_one(".rounds").text.split())
    assert "Ann: forfeited" in text
    assert "−1 for not picking: Ann" in text
    assert (results(ann).select(".best-bluffs"), table(ann)[-1]["Points"]) == ([], "-1")


def test_what_the_host_hid_renamed_or_removed_is_not_kept(site, players, ann, ben):
    dan = site.visitor("Dan").join(ann.code)
    ann.does("start")
    play_round([*players, dan])
    ann.does("hide", option=ann.options[bluff_of(ann)])
    ann.does("rename", member=2, name="Team 2")
    ann.does("remove", member=4)
    ann.does("end")
    for text in (results(ann).text, str(table(ann))):
        assert [each in text for each in (bluff_of(ann), "Dan", "Team 2")] == [False, False, True]


def test_the_picture_is_a_square_png_that_shows_the_names(site):
    ann, *_ = players = site.room("<Ann> & 🦊", "Ben\uffff", "Cleo")
    play_game(players)
    before = ann.get(f"{ann.path}games/1.png").content
    ann.does("rename", name="Ann")
    assert (before[1:4], struct.unpack(">II", before[16:24])) == (b"PNG", (1080, 1080))
    assert ann.get(f"{ann.path}games/1.png").content != before


def test_the_picture_shows_each_player_in_their_colour(site):
    ann, *_ = players = site.room("Ann", "Ben", "Cleo")
    play_game(players)
    picture = Image.open(BytesIO(ann.get(f"{ann.path}games/1.png").content)).convert("RGB")
    used = {colour for pixels, colour in picture.getcolors(2**24) if pixels > 1000}
    assert {*map(ImageColor.getrgb, ["#e69f00", "#56b4e9", "#2fbf91"])} <= used


def test_the_page_makes_no_more_queries_for_more_rounds(site, reveal, players, ann):
    def count():
        queries = []

        def note(execute, sql, *arguments):
            queries.append(sql)
            return execute(sql, *arguments)

        ann.does("next")
        with site.around_room_queries(note):
            results(ann)
        return len(queries)

    few = count()
    play_round(players)
    assert 0 < few == count()


def test_results_are_not_for_someone_who_came_later_unless_they_host(site, players, ann):
    play_game(players)
    eva = site.visitor("Eva").join(ann.code)
    assert (eva.get(f"{ann.path}games/1.csv").status_code, eva.page.select("[href^=games]")) == (
        403,
        [],
    )
    ann.does("make_host", member=4)
    assert eva.get(f"{ann.path}games/1.csv").status_code == 200


def test_the_table_has_those_who_were_at_each_round_and_marks_what_is_hidden(
    site, writing, players, ann, ben
):
    dan, eva = (site.visitor(name).join(ann.code) for name in ("Dan", "Eva"))
    all_answer(players)
    dan.vote(bluff_of(ben))
    all_fall_for_the_first(players)
    site.wait(15)
    ann.does("hide", option=ann.options[bluff_of(ben)])
    ann.does("count_as_true", option=ann.options[bluff_of(ann)])
    ann.does("admit", member=4)
    ann.does("next")
    play_round([*players, dan])
    site.wait(15)
    ann.does("end")
    columns = "Player", "Role", "Answer", "Picked", "Knew it", "Points"
    assert [[row[each] for each in columns] for row in table(ben) if row["Round"] == "1"][1:] == [
        ["Ben", "Player", "(hidden)", bluff_of(ann), "0", "1"],
        ["Cleo", "Player", "Bluff of Cleo", bluff_of(ann), "0", "1"],
        ["Dan", "Audience", "", "(hidden)", "0", "0"],
        ["Eva", "Audience", "", "", "0", "0"],
    ]
    assert results(eva).select_one("[data-audience=Eva]")["data-score"] == "0"


def test_a_latecomer_who_gets_a_seat_leaves_the_audiences_ranking(site, writing, players, ann):
    def fans():
        pages = ann.page, html(ann.get(f"{ann.path}tv/")), results(ann)
        return [[row["data-audience"] for row in page.select("[data-audience]")] for page in pages]

    dan, eva = (site.visitor(name).join(ann.code) for name in ("Dan", "Eva"))
    all_answer(players)
    for fan in (dan, eva):
        fan.vote(truth_of(ann))
    all_fall_for_the_first(players)
    ann.does("admit", member=4)
    ann.does("next")
    assert fans() == [["Eva"]] * 3

    play_round([*players, dan])
    site.wait(15)
    ann.does("end")
    assert fans() == [["Eva"]] * 3
    columns = "Player", "Role", "Found the truth", "Points", "Total"
    assert [[row[each] for each in columns] for row in table(ann) if row["Round"] == "1"][3:] == [
        ["Dan", "Audience", "1", "0", "0"],
        ["Eva", "Audience", "1", "1", "1"],
    ]


def test_leaving_and_returning_adds_no_row(ann, ben):
    for _ in range(3):
        ben.does("leave")
        ben.does("join")
    assert Player.objects.count() == 3
