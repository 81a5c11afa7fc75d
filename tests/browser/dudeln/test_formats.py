"""A whole show for two, a class of thirty, and a presenter with one laptop."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible, assert_readable_in_large_text


@pytest.fixture(scope="module")
def set_with_topics(site):
    file = site.data_dir / "topics.csv"
    rows = (
        f"Question {n},Truth {n},Red herring | Blue moon | Tall tale,Topic {n % 4}"
        for n in range(100, 140)
    )
    file.write_text("\n".join(["question,answer,decoys,topic", *rows]), "utf-8")
    site.manage("import_questions", file, "--name", "Topics", "--language", "de", "--publish")
    return "topics"


def test_a_couple_plays_the_show_to_a_finale_all_in(
    new_phone, new_friend, new_screen, set_with_topics
):
    ada = new_phone("Ada").create_room()
    ben = new_friend("Ben").join(ada.code)
    screen = new_screen(ada.code)
    ada.say(f"/option set {set_with_topics}")
    ada.page.get_by_role("button", name="The show: 15 minutes").click()
    expect(screen.page.locator("#setup")).to_contain_text("The show: 15 minutes")
    ada.press("Start game")

    for number in range(1, 8):
        ben.wait_for("choosing")
        expect(screen.page.locator("#progress")).to_contain_text(f"Question {number} of 8")
        if topic := ben.page.select_one("[data-topic]"):
            assert ben.act("choose", round=ben.round, topic=topic["data-topic"]) is None
        else:
            if number == 4:
                assert_accessible(ada.page)
                expect(screen.stage).to_contain_text("Everything counts double")
            ada.page.locator("[data-topic]").first.click()
        ben.answer("Bluff of Ben")
        ada.answer("Bluff of Ada")
        ada.vote("Bluff of Ben")
        ben.vote("Bluff of Ada" if number == 1 else ada.truth)
        ada.skip_the_reveal()

    expect(screen.stage).to_contain_text("One question, triple points")
    ben.answer("Bluff of Ben")
    ada.answer("Bluff of Ada")
    expect(ada.page.locator("button.option")).to_have_count(4)
    expect(ada.page.get_by_role("button", name="Like", exact=True)).to_have_count(0)
    ada.option(ada.truth).get_by_role("button", name="All in").click()
    like = ada.option("Bluff of Ben").get_by_role("button", name="Like", exact=True)
    like.click()
    expect(like).to_have_attribute("aria-pressed", "true")
    assert ada.fits_its_screen()
    assert_accessible(ada.page)
    ben.wait_for("voting")
    ben.vote(next(text for text in ben.options if " OF " not in text and "TRUTH" not in text))
    expect(screen.page.locator(".bets")).to_be_hidden()
    ada.press("Next card")
    ada.press("Next card")
    expect(screen.page.get_by_text("The house").locator("visible=true")).to_have_count(1)
    ada.hurry_through_the_cards()
    expect(ada.page.locator(".news")).to_contain_text("All in, and right: +6")
    ada.sees_scores(Ada=1 + 3 + 6, Ben=1 + 2 * 2 + 4 * 4)
    ada.press("Don’t wait")
    expect(screen.page.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_without_scripts_a_topic_is_chosen_and_the_screen_invites_to_the_next_game(
    new_phone, new_friend, new_screen, set_with_topics
):
    ben = new_friend("Ben").create_room()
    ada = new_phone("Ada", java_script_enabled=False).join(ben.code)
    for command in (f"/option set {set_with_topics}", "/option show on"):
        ben.act("say", text=command)
    ben.act("start")
    while ben.page.select_one("[data-topic]"):  # Chance gave him the first choice.
        ben.act("end")
        ben.act("rematch")
    ada.page.reload()
    ada.page.locator("[data-topic]").last.click()
    ada.sees("writing")

    screen = new_screen(ben.code)
    ben.act("end")
    expect(screen.page.get_by_alt_text("QR code")).to_be_visible()
    new_friend("Cleo").join(ben.code)
    expect(screen.row("Cleo")).to_be_visible()
    assert screen.fits_its_height()


def test_a_presenter_and_a_class_of_thirty(new_phone, new_friend, new_screen, set_with_topics):
    teacher = new_phone("Ms Lee")
    teacher.page.goto("/dudeln/")
    teacher.press("Present without playing")
    teacher.sees("lobby")
    screen = new_screen(teacher.code)
    pupils = [new_friend(f"Pupil {number}").join(teacher.code) for number in range(29)]
    zoe = new_phone("Zoe").join(teacher.code)
    expect(screen.page.locator("[data-player]")).to_have_count(30)
    assert screen.fits_its_height()
    teacher.say(f"/option set {set_with_topics}")
    teacher.say("/option review on")
    teacher.press("Start game")

    zoe.sees("writing")
    truth = zoe.truth
    zoe.answer(f"{truth}, or so")
    for pupil in pupils[:19]:
        pupil.answer(f"Bluff of {pupil.name}")
    expect(screen.stage).to_contain_text("20 of 30 are done")
    for pupil in pupils[19:]:
        pupil.answer(f"Bluff of {pupil.name}")
    expect(teacher.page.locator(".unread").first).to_contain_text("True?")
    assert_accessible(teacher.page)
    teacher.press("Count as true")
    expect(teacher.page.locator(".unread").first).to_contain_text("Counts as true")
    teacher.press("Show the answers")

    expect(zoe.stage).to_contain_text("You knew it!")
    expect(screen.stage).to_contain_text("0 of 30 are done")
    expect(screen.page.locator("[data-option]")).to_have_count(0)
    zoe.vote(truth)
    for pupil in pupils:
        pupil.wait_until(lambda pupil=pupil: pupil.choices)
        assert 7 <= len(pupil.options) <= 8
        pupil.vote(next(text for text in pupil.options if text.startswith("BLUFF")))
    teacher.hurry_through_the_cards()
    expect(screen.page.locator("[data-option]")).to_have_count(6)
    expect(screen.page.locator("[data-player]")).to_have_count(5)
    expect(zoe.page.locator(".news")).to_contain_text("You found the truth: +1")
    expect(zoe.page.locator("#own-score")).to_contain_text("of 30")
    zoe.sees_scores(Zoe=1)
    assert_accessible(zoe.page)
    teacher.use_host_tool("End game")
    expect(zoe.page.locator(".chart polyline")).to_have_count(5)
    expect(zoe.page.locator("#own-score")).to_be_in_viewport()
    expect(zoe.stage).to_contain_text("Waiting for the next game")
    assert zoe.fits_its_screen()
    assert screen.fits_its_height()

    teacher.page.get_by_text("Results to keep and share").click()
    expect(teacher.page.locator("#knowledge")).to_be_visible()
    assert_readable_in_large_text(teacher.page)


def test_a_presenter_with_one_laptop_judges_in_a_pause(new_phone, new_friend, known_set):
    teacher = new_phone("Ms Lee", viewport={"width": 1280, "height": 720})
    teacher.page.goto("/dudeln/")
    teacher.press("Present without playing")
    teacher.sees("lobby")
    ann, ben, cleo = (new_friend(name).join(teacher.code) for name in ("Ann", "Ben", "Cleo"))
    teacher.say(f"/option set {known_set}")
    teacher.page.goto(f"/dudeln/{teacher.code}/tv/")
    teacher.press("Start game")
    long_word = "Donaudampfschifffahrt" * 3
    for pupil, text in [(ann, long_word), (ben, "Nearly right"), (cleo, "A kite")]:
        pupil.answer(text)
    for pupil, text in [(ann, "Nearly right"), (ben, long_word), (cleo, long_word)]:
        pupil.vote(text)
    teacher.hurry_through_the_cards()
    teacher.use_host_tool("Pause")

    panel = teacher.page.locator(".host-panel > div")
    expect(panel.locator("#pause")).to_have_text("Resume")
    expect(panel).to_contain_text("The truth: Truth 1")
    expect(panel.locator(".hide-answers button:visible")).to_have_count(1)
    assert panel.evaluate("panel => panel.scrollWidth == panel.clientWidth")
    answer = panel.locator(".unread", has_text="Nearly right")
    answer.get_by_role("button", name="Count as true").click()
    teacher.sees_scores(Ann=4)
