import pytest
from playwright.sync_api import expect

from tests.browser.dudo.phone import fragment
from tests.support.site import Site, prepared

ALTERNATIVES = {
    "acesHalfPlusOne": False,
    "mayLowerFace": False,
    "anyoneOpensAces": False,
    "forcedRounds": False,
}
ALTERNATIVES_IN_WORDS = [
    "exactly half to aces",
    "no lower faces",
    "only a last die opens on aces",
    "no forced rounds",
]


@pytest.fixture(scope="module")
def party(tmp_path_factory):
    """A site that invites phones in."""
    with Site(prepared(tmp_path_factory.mktemp("party")), "--lan", "--host", "127.0.0.1") as site:
        yield site


def summary(phone):
    line = phone.page.locator(".rule-summary").filter(visible=True).first
    return line.locator("> :visible").all_text_contents()


def test_a_table_starts_as_four_players_with_the_usual_rules(new_phone):
    phone = new_phone().open().tap("Start game")
    assert summary(phone) == ["4 players", "the usual rules"]
    assert phone.counts() == (1, 5, 20)


def test_a_table_seats_two_to_ten(new_phone):
    phone = new_phone().open()
    phone.step("Players", -2)
    expect(phone.button("Fewer")).to_be_disabled()
    phone.step("Players", 8)
    expect(phone.button("More")).to_be_disabled()
    assert phone.tap("Start game").counts() == (1, 5, 50)


def test_the_rules_are_folded_away_and_each_has_an_example_that_follows_it(new_phone):
    phone = new_phone().open()
    phone.does_not_see("From an even quantity")
    phone.page.get_by_text("Table rules").click()
    examples = phone.page.locator(".table-rules small:visible")
    usual = examples.all_text_contents()
    for choice in ["Half", "No", "Only with one die", "Off"]:
        phone.page.get_by_label(choice, exact=True).check()
    assert len({*usual, *examples.all_text_contents()}) == 8
    assert summary(phone) == ["4 players", *ALTERNATIVES_IN_WORDS]


def test_one_phones_rules_reach_the_next_through_an_image_fetched_on_demand(new_phone, party):
    host, images = new_phone(base_url=party.url), []
    host.page.on("request", lambda r: "invitation.svg" in r.url and images.append(r.url))
    host.open(f"/dudo/#{fragment(**ALTERNATIVES)}").step("Players", 2)
    assert images == []

    host.tap("Invite the table")
    expect(host.page.locator("#invitation-code")).to_be_visible()
    rules = images[0].partition("?")[2]
    assert rules == fragment(players=6, **ALTERNATIVES)

    guest = new_phone().open(f"/dudo/#{rules}")
    guest.sees("rules are filled in")
    assert summary(guest) == summary(host) == ["6 players", *ALTERNATIVES_IN_WORDS]


def test_on_a_slow_connection_the_old_code_is_not_shown_under_new_rules(new_phone, party):
    host, waiting = new_phone(base_url=party.url).open(), []
    code = host.page.locator("#invitation-code")
    for _opening in range(2):
        host.tap("Invite the table")
        expect(code).to_be_visible()
        host.tap("Close")
    host.step("Players", 1)
    host.page.route("**/invitation.svg*", lambda route: waiting.append(route))
    host.tap("Invite the table").sees("Fetching the code")
    expect(code).to_be_hidden()
    waiting[0].continue_()
    expect(code).to_be_visible()


def test_a_code_is_whole_on_a_phone_held_sideways(new_phone, party):
    host = new_phone(base_url=party.url, viewport={"width": 568, "height": 300}).open()
    code = host.tap("Invite the table").page.locator("#invitation-code")
    expect(code).to_be_in_viewport(ratio=1)


def test_the_rules_are_remembered_for_the_next_game(new_phone):
    phone = new_phone().start(players=7, **ALTERNATIVES).tap("Lose a die")
    rules = summary(phone)
    phone.page.reload()
    phone.tap("Options", "New game", "Start game", "Yes, start a new game")
    assert (summary(phone), phone.counts()) == (rules, (1, 5, 35))


def test_neither_an_invitation_nor_a_look_at_the_set_up_loses_the_game(phone):
    dice = phone.tap("Lose a die", "Roll").peek()
    phone.open(f"/dudo/#{fragment(players=9)}").sees("45 dice on the table")
    expect(phone.page.locator(".key.main:visible")).to_have_text("Back to your game, round 2")
    phone.tap("Start game").sees("A new game replaces this one")
    phone.tap("Keep playing")
    assert (summary(phone)[0], phone.counts(), phone.peek()) == ("4 players", (2, 4, 19), dice)


def test_a_damaged_invitation_says_so_and_changes_no_rule(new_phone):
    phone = new_phone()
    for damaged in [fragment(players=11), fragment(players=6)[:-5]]:
        phone.open(f"/dudo/#{damaged}").sees("This invitation is incomplete")
        assert summary(phone)[0] == "4 players"


def test_with_no_connection_the_invitation_gives_the_rules_to_set_by_hand(new_phone, party):
    phone = new_phone(base_url=party.url, expected_errors="ERR_INTERNET_DISCONNECTED").open()
    phone.page.context.set_offline(True)
    phone.tap("Invite the table").sees("Set these rules by hand")


def test_at_a_party_the_link_to_https_keeps_the_rules(new_phone, party):
    phone = new_phone(ignore_https_errors=True, expected_errors="Cross-Origin-Opener-Policy")
    phone.open(phone.plain_http_address(party)).sees("Your browser will warn you")
    phone.step("Players", 2)
    phone.page.get_by_role("link", name="Open the cup over HTTPS").click()
    phone.sees("rules are filled in")
    expect(phone.page).to_have_url(f"https://127.0.0.1:{party.port + 1}/dudo/?lang=en")
    phone.does_not_see("Shaking needs HTTPS")
    assert phone.tap("Start game").counts() == (1, 5, 30)
