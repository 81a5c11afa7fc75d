"""The site of 2.0.0. The tests that play come last, since they change it.

Its admin deleted all but three of the bundled sets, which keeps the files small.
"""

import csv
import io

import pytest
from bs4 import BeautifulSoup

from question_sets.imports import bundled_sets
from question_sets.imports.reading.reader import read
from tests.releases import shared
from tests.support.players import Player

RELEASE = shared.Release("f27364c", "UPDATE dudeln_roomreport SET created_at = CURRENT_TIMESTAMP;")
SEEN = RELEASE.seen
# What Ana gains when the others pick her answer. Her own pick may be the truth.
ANAS_GAIN = {
    "last_round": (6, 8),
    "about_us_writing": (2,),
    "about_us_voting": (2,),
    "about_us_finished": (2,),
    "xeno": (3,),
    "xeno_finished": (3,),
}


@pytest.fixture
def author(visitor):
    visitor.cookies["lists"] = SEEN["lists_cookie"]
    return visitor


def soup(response):
    return BeautifulSoup(response.raise_for_status().text, "html.parser")


def hidden_fields(form):
    return {field["name"]: field.get("value", "") for field in form.select("[type=hidden]")}


class TestModerator(shared.ModeratorTests):
    def test_they_find_the_reported_room_and_the_closed_one(self, moderator):
        links = soup(moderator.get("/moderation/")).select("#rooms a")
        reported, closed = (moderator.get(link["href"]).text for link in links)
        assert "Ana is shouting" in reported
        assert "Hello from the writing room" in reported
        assert "Rude names" in closed
        assert SEEN["closed_room"] in closed


@pytest.mark.parametrize("status", SEEN["submissions"])
def test_a_private_link_opens_its_list(visitor, status):
    shared.assert_private_link_opens(visitor, status, SEEN["submissions"][status])


def test_the_cookie_still_opens_all_lists(author):
    mine = author.get("/sets/lists/").text
    for each in SEEN["submissions"].values():
        assert each["name"] in mine
        assert each["name"] in author.get(each["path"]).raise_for_status().text


def test_an_export_reads_back_as_the_set_that_it_was_made_of(site):
    old = read((RELEASE.folder / "published-list.csv").read_bytes()).entries
    assert len(old) == 501
    assert old[0].content.decoys == "Gadget | Gizmo | Widget"
    assert shared.exported(site, "published-list") == old


def test_adding_that_export_would_change_nothing(author):
    path = SEEN["submissions"]["published"]["path"]
    author.get(path)
    preview = author.post(
        f"{path}file/",
        data={"csrfmiddlewaretoken": author.cookies["csrftoken"], "mode": "add"},
        files={"file": (RELEASE.folder / "published-list.csv").read_bytes()},
    )
    new, _unchanged, changed, removed = (each.text for each in soup(preview).select(".figures dd"))
    assert new == changed == removed == "0"


def test_the_original_file_undoes_no_moderators_edit_or_exclusion(author):
    path = SEEN["submissions"]["published"]["path"]
    author.get(path)
    text = "What is item 4001?#Thing 28007\nWhat is item 4002?#Thing 28014\n"
    fields = {"csrfmiddlewaretoken": author.cookies["csrftoken"], "mode": "add", "text": text}
    preview = soup(author.post(f"{path}file/", data=fields))
    assert preview.select_one(".figures dd").text == "0"
    assert "was taken out of the set, and stays out" in preview.text


def test_the_proposals_that_waited_can_be_accepted(site, moderator):
    number = SEEN["submissions"]["published"]["path"].split("/")[-2]
    address = f"/moderation/sets/{number}/"
    page = soup(moderator.get(address))
    assert "What did the author propose?" in page.text
    assert "Proposed for removal" in page.text
    seen = {
        name: page.select_one(f"#decision [name={name}]")["value"] for name in ("seen", "shown")
    }
    shared.send_form(moderator, address, decision="approved", **seen)

    first, second, third, *_, last = entries = shared.exported(site, "published-list")
    assert len(entries) == 501
    assert first.content[:2] == ("What did Mia mend?", "This line")
    assert second.content[:5] == (
        *("What did the author propose?", "A better answer, with “quotes”"),
        *("", "Señuelo | Köder", "https://example.org/proposed"),
    )
    assert third.content[0] == "What is item 4005?"
    assert last.content[:2] == ("What did the author add?", "A new line")


def test_a_file_that_was_being_previewed_can_be_imported(author):
    fields = hidden_fields(soup(author.get(SEEN["upload"])).select_one("#summary"))
    assert "New: 1. Changed: 0. Removed: 0." in author.post(SEEN["upload"], data=fields).text


def test_bundled_questions_become_todays_except_a_curators(site):
    stored = {each.content for each in shared.exported(site, "odd-facts")}
    todays = {each.id: each.content for each in bundled_sets.entries_of("odd-facts")}
    edited, retired = todays.pop("1001", None), todays.pop("1002", None)
    assert not {edited, retired} & stored
    assert stored >= set(todays.values())
    assert [content[1] for content in stored - set(todays.values())] == ["salmon, as Mia puts it"]


def test_a_deleted_bundled_set_stays_deleted(visitor):
    sets = visitor.get("/sets/").text
    assert "Odd Facts" in sets
    assert "Rare Words" not in sets


def test_the_acronyms_have_left_the_mix(site):
    assert shared.mix_of(site) == "about-us odd-facts*"


def test_the_history_has_all_its_rows(site):
    assert shared.row_counts(site, SEEN["rows"]) == SEEN["rows"]


@pytest.mark.parametrize("label", ["finished", "about_us_finished", "xeno_finished"])
def test_a_finished_game_has_the_results_that_were_downloaded(return_to, label):
    def rows(content):
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    (ana,) = return_to(label, "Ana")
    address = f"{ana.url}/dudeln/{ana.code}/games/1"
    old = rows((RELEASE.folder / f"results-{label}.csv").read_bytes())
    new = rows(ana.http.get(f"{address}.csv").content)
    if label == "xeno_finished":  # There was no truth, so these are no longer 0.
        old = [row | {"Knew it": "", "Found the truth": ""} for row in old]
    assert [{column: row[column] for column in old[0]} for row in new] == old
    shown = soup(ana.http.get(f"{address}/")).select("[data-player]")
    scores = {row["data-player"]: int(row["data-score"]) for row in shown}
    assert scores == SEEN["rooms"][label]["scores"]


def test_moves_that_were_made_are_still_there(return_to):
    (writer,), (voter,) = return_to("writing", "Ben"), return_to("voting", "Ben")
    assert writer.submitted == "Bluff of Ben"
    assert voter.picked == SEEN["rooms"]["voting"]["options"]["BLUFF OF CLEO"]


def test_the_audience_keeps_its_score_and_its_pick(return_to):
    (eva,) = return_to("audience", "Eva")
    assert eva.picked == SEEN["rooms"]["audience"]["options"]["BLUFF OF BEN"]
    assert eva.page.select_one("[data-audience=Eva]")["data-score"] == "1"


def test_the_presenters_link_gives_another_device_the_answers_to_read(site):
    with Player(site.url, "Pia") as phone:
        phone.http.get(site.url + SEEN["presenter_link"])
        phone.post(SEEN["presenter_link"])
        phone.code = SEEN["rooms"]["review"]["code"]
        assert "Bluff of Cleo" in phone.connect().page.text


@pytest.mark.parametrize("label", SEEN["rooms"])
def test_a_room_looks_as_it_was_left_and_plays_on(return_to, label):
    people = return_to(label)
    shared.assert_as_it_was_left(people, label, SEEN["rooms"][label])
    host = return_to(label, "Pia")[0] if label == "review" else people[0]
    audience = return_to(label, "Eva") if label == "finished" else []
    gains = shared.play_on(people, label, host, audience)
    assert label in ("bots", "lobby") or gains["Ana"] in ANAS_GAIN.get(label, (3, 4))
