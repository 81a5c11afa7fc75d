"""The results tell what happened in the game: in a crowd, after a review, and in each variant."""

import pytest
from bs4 import BeautifulSoup

from dudeln.rules import actions, timeline, variants
from dudeln.storage import results
from dudeln.views import results_picture
from question_sets.cards import Card
from tests.dudeln.evening import CODE, Evening
from tests.dudeln.rules.table import CROWD, Person
from tests.dudeln.test_class_results import words

pytestmark = pytest.mark.django_db


class Lesson(Evening):
    """A teacher presents. Each browser has its owner's name."""

    def __init__(self, size, *options):
        super().__init__(seed=0)
        self.pupils = CROWD[:size]
        self.give("Teacher", actions.Present("Teacher"))
        for name in self.pupils:
            self.does(name, "join", name=name)
        for option in options:
            self.does("Teacher", "say", text=f"/option {option}")
        self.does("Teacher", "start")

    def does(self, who, action, /, **fields):
        assert self.send(who, {"action": action, **fields})

    def write(self, **answers):
        for name in self.pupils:
            self.does(name, "answer", text=answers.get(name, f"Lie of {name}"))

    def pick(self, text, *names):
        for name in names:
            self.does(name, "vote", option=self.option(text).id)

    def judge(self, action, text):
        self.does("Teacher", action, option=self.option(text).id)

    def offered(self, text):
        """Who could pick it."""
        people = (Person(self, name, name) for name in self.pupils)
        option = self.option(text)
        return [
            each.name
            for each in people
            if option in each.ballot and each.member.id not in option.authors
        ]

    def close_the_vote(self):
        self.now = self.state.timer.ends_at + 0.1
        self.catch_up()

    def end(self):
        """The results page, and the CSV's rows by name."""
        self.does("Teacher", "end")
        page, rows = self.results(1)
        return BeautifulSoup(page, "html.parser"), {row["Player"]: row for row in rows}


def cells(row, *columns):
    return [row[each] for each in columns]


@pytest.fixture
def picture(monkeypatch):
    """As SVG."""
    monkeypatch.setattr(results_picture, "as_png", str)
    return lambda: results_picture.draw(results.read(CODE, 1, None))


def test_a_crowds_best_bluff_is_the_one_that_scored_most(picture):
    lesson = Lesson(20)
    lesson.state = lesson.state.with_round(card=Card(1, "No decoys?", "None"), bluffs={})
    lesson.write()
    round_ = lesson.state.round
    bluffs = sorted((each for each in round_.options if each.authors), key=round_.offered)
    rare, common = bluffs[0].text, bluffs[-1].text
    few = lesson.offered(rare)
    lesson.pick(rare, *few)
    lesson.pick(common, *[each for each in lesson.offered(common) if each not in few][:6])
    lesson.close_the_vote()
    *_, last_bluff, _ = timeline.of(lesson.state.round).beats
    assert last_bluff.options == (lesson.option(rare).id,)

    page, rows = lesson.end()
    finale = BeautifulSoup(lesson.page("Ann").html, "html.parser")
    for each in (finale, page):
        best, second = each.select(".best-bluffs > li")
        assert (best.q.text, second.q.text) == (rare, common)
        assert words(best).endswith("fooled 5 of 5")
        assert words(second).endswith("fooled 6 of 19")
    assert (rare in picture(), common in picture()) == (True, False)
    assert "Picked by 5 of 5 · +15" in words(page.select_one(".rounds"))
    assert [each.parent.bdi.text for each in page.select(".rounds .badge")] == [common]
    columns = "Answer picked by", "Answer offered to", "Points", "Misled most", "Players misled"
    assert cells(rows[rare.removeprefix("Lie of ")], *columns) == [5, 5, 15, common, 6]


def test_a_crowds_summary_has_no_bluff_that_never_had_a_card():
    lesson = Lesson(14)
    lesson.write()
    lesson.pick(lesson.truth, *lesson.pupils)
    page, _ = lesson.end()
    assert "14 of 14 found the truth" in words(page)
    assert "Lie of" not in page.text


def test_a_round_whose_truth_was_hidden_in_the_vote_counts_against_nobody():
    lesson = Lesson(3)
    lesson.send("Ann", {"action": "answer", "text": lesson.truth})
    lesson.write()
    lesson.judge("hide", lesson.truth)
    lesson.pick("Lie of Cleo", "Ann", "Ben")
    lesson.close_the_vote()
    page, rows = lesson.end()
    columns = "Outcome", "Knew it", "Found the truth", "Players asked", "Misled most"
    assert [cells(rows[name], *columns) for name in lesson.pupils] == [
        ["Typed the truth", 1, "", "", ""],
        *[[""] * 5] * 2,
    ]
    assert rows["Cleo"]["Points"] == 3
    assert page.select("tbody .misled, tbody .no-vote, .found-share, .rounds .badge") == []
    assert "counts against nobody" in page.text


def test_a_truth_that_was_hidden_only_in_the_reveal_could_be_found():
    lesson = Lesson(3)
    lesson.write()
    lesson.pick("Lie of Cleo", "Ann", "Ben")
    lesson.close_the_vote()
    lesson.judge("hide", lesson.truth)
    _, rows = lesson.end()
    assert cells(rows["Ann"], "Outcome", "Found the truth") == ["Was misled", 0]


class TestWhatAReviewLeftOut:
    @pytest.fixture(params=[4, 14])
    def lesson(self, request):
        lesson = Lesson(request.param, "review on")
        lesson.write(Ann="Nearly right", Ben="Unkind words")
        lesson.judge("count_as_true", "Nearly right")
        lesson.judge("hide", "Unkind words")
        lesson.does("Teacher", "pass")
        return lesson

    def test_it_is_in_the_results_and_on_no_page_before(self, lesson):
        for name in lesson.pupils:
            assert "Nearly right" not in lesson.page(name)
            assert "Unkind words" not in lesson.page(name)
        lesson.close_the_vote()
        page, rows = lesson.end()
        assert cells(rows["Ann"], "Answer", "Knew it") == ["Nearly right", 1]
        assert cells(rows["Ben"], "Answer", "Knew it") == ["(hidden)", 0]
        (round_,) = results.read(CODE, 1, None).rounds
        assert {("Nearly right", True), ("", False)} < {
            (each.text, each.is_true) for each in round_.bluffs
        }
        assert "Unkind words" not in f"{page} {rows} {lesson.in_the_admin()}"

    @pytest.mark.parametrize("is_revealed", [False, True])
    def test_it_goes_with_its_author(self, lesson, is_revealed):
        if is_revealed:
            lesson.close_the_vote()
        for name in ("Ann", "Ben"):
            lesson.does("Teacher", "remove", member=lesson.state.member_at(name).id)
        lesson.does("Teacher", "add_bot")
        if not is_revealed:
            lesson.close_the_vote()
        lesson.judge("count_as_true", "Lie of Cleo")  # The round is recorded again.
        everything = f"{lesson.end()} {lesson.in_the_admin()}"
        assert ("Nearly right" in everything, "Unkind words" in everything) == (False, False)


@pytest.mark.parametrize("size", [2, 3, 14])
def test_xenos_results_speak_of_favourites(picture, size):
    lesson = Lesson(size, "xeno on")
    lesson.write()
    lesson.pick("Lie of Ann", *lesson.offered("Lie of Ann"))
    lesson.does(
        "Ann", "vote", option=variants.of(lesson.state).choices(lesson.state.players[0].id)[0]
    )
    if lesson.phase == "voting":
        lesson.close_the_vote()
    page, _ = lesson.end()
    text = f"{page.main.text} {picture()}".lower()
    assert ("the favourites" in text, "bluff" in text, "fooled" in page.main.text) == (
        True,
        False,
        False,
    )


def test_in_xeno_whoever_was_left_out_is_still_warned():
    lesson = Lesson(3, "xeno on", "review on")
    lesson.write()
    lesson.judge("hide", "Lie of Ann")
    lesson.does("Teacher", "pass")
    assert "left your answer out" in lesson.page("Ann")
    assert "or lose a point" in lesson.page("Ann")


def test_whoever_guessed_the_truth_about_someone_knew_it_and_had_nothing_to_find():
    lesson = Lesson(4, "set about-us")
    lesson.write(Ann="Pizza", Ben="pizza")
    lesson.pick("Pizza", "Cleo")
    lesson.pick("Lie of Cleo", "Dan")
    page, rows = lesson.end()
    columns = "Outcome", "Knew it", "Players asked", "Players who found it"
    assert cells(rows["Ben"], *columns) == ["Typed the truth", 1, 2, 1]
    assert cells(rows["Ann"], *columns) == ["", 0, 2, 1]
    assert "Knew it: Ben" in words(page.select_one(".past-truth"))


def test_a_bluff_of_several_is_nobodys_own_in_the_news():
    lesson = Lesson(4)
    lesson.write(Ann="Sydney", Ben="Sydney")
    lesson.pick("Sydney", "Cleo")
    lesson.pick("Lie of Cleo", "Dan")
    lesson.close_the_vote()
    assert "You fell for a bluff by <bdi>Ann</bdi> and <bdi>Ben</bdi>" in lesson.page("Cleo")
    assert "You fell for <bdi>Cleo</bdi>’s bluff" in lesson.page("Dan")
