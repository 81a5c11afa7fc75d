import pytest
from playwright.sync_api import expect

from tests.support.players import Player
from tests.support.site import Site, prepared

NO_CONNECTION = "WebSocket|net::ERR_"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(prepared(tmp_path_factory.mktemp("site"))) as site:
        yield site


@pytest.fixture
def others(site):
    with Player(site.url, "Ana") as ana, Player(site.url, "Ben") as ben:
        ben.join(ana.create_room().code)
        ana.act("say", text="/option antwortzeit 120")
        ana.act("say", text="/option auswahlzeit 60")
        yield ana, ben


def test_a_browser_comes_back_by_itself_after_a_crash_in_each_phase(new_page, site, others):
    ana, ben = others
    page = new_page(expected_errors=NO_CONNECTION)
    page.goto(f"/dudeln/{ana.code}/")
    page.fill("#name", "Cem")
    page.press("#name", "Enter")
    expect(page.locator("[data-player=Cem]")).to_be_visible()
    page.evaluate("window.wasNeverReloaded = true")

    def crash_in(phase):
        expect(page.locator("#stage")).to_have_attribute("data-phase", phase)
        site.kill()
        expect(page.locator("#offline")).to_be_visible()
        site.start()
        expect(page.locator("#offline")).to_be_hidden()
        for player in others:
            player.connect()

    crash_in("lobby")
    ana.act("start")

    page.fill("#answer", "Stored before the crash")
    page.click("#submit-answer")
    expect(page.locator("#answer-form")).to_have_attribute(
        "data-submitted", "Stored before the crash"
    )
    page.fill("#answer", "Typed and not sent")
    crash_in("writing")
    expect(page.locator("#answer")).to_have_value("Typed and not sent")
    ana.answer("By Ana")
    ben.answer("By Ben")

    page.get_by_role("button", name="By Ana").click()
    expect(page.get_by_role("button", name="By Ana", pressed=True)).to_be_visible()
    crash_in("voting")
    ana.vote("Stored before the crash")
    ben.vote("Stored before the crash")

    crash_in("reveal")
    ana.act("end")

    expect(page.locator("#stage")).to_have_attribute("data-phase", "finished")
    for name, score in {"Ana": "1", "Ben": "0", "Cem": "3"}.items():
        expect(page.locator(f"[data-player={name}]")).to_have_attribute("data-score", score)
    assert page.evaluate("window.wasNeverReloaded")
