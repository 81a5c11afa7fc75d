"""The submitter's, the moderator's and the admin's whole job."""

import re

import pytest
from playwright.sync_api import Locator, expect

from tests.browser.dudeln.phone import Phone
from tests.browser.question_sets.steps import (
    PASSWORD,
    double_click,
    edit,
    open_review,
    plain_rows,
    save,
    send,
    sign_in,
    spreadsheet,
    upload,
)
from tests.question_sets.factories import lines

CLASS_LIST = [
    ["Wörter der 7b", ""],
    ["Frage", "Antwort"],
    ["Was ist ein Füllörtchen?", "Ein Rastplatz; unter Tage"],
    ["Was ist ein Schnürboden im Hafen?", ""],
    ["Was ist ein Kiepenkerlchen?", "Ein Kiepenkerlchen"],
    *plain_rows(495),
]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def line(page, number):
    return page.locator(f"#lines [data-line='{number}']")


def test_a_teachers_spreadsheet_is_sent_back_then_approved_and_later_mended(
    site, new_page, moderator, admin
):
    link = teacher_submits_a_spreadsheet(new_page())

    open_review(moderator, "Klasse 7b")
    expect(line(moderator, 5)).to_contain_text("Answer is in the question")
    press(moderator, "Ask for changes")
    expect(moderator.get_by_role("alert")).to_contain_text("Tell the submitter why.")
    moderator.get_by_label("Message to the submitter").fill("Line 5 gives itself away.")
    press(moderator, "Ask for changes")
    expect(moderator.get_by_role("alert")).to_have_text("Klasse 7b: Changes requested")

    at_home = new_page()
    teacher_revises(at_home, link)

    visitor = new_page()
    visitor.goto("/sets/")
    expect(visitor.get_by_text("Klasse 7b")).to_have_count(0)
    open_review(moderator, "Klasse 7b")
    press(moderator, "Approve and publish")
    expect(moderator.get_by_role("alert")).to_have_text("Klasse 7b: Approved")
    at_home.reload()
    expect(at_home.get_by_text("Everyone on this site can play your set.")).to_be_visible()
    visitor.reload()
    box = visitor.locator("article", has_text="Klasse 7b")
    expect(box).to_contain_text("Was ist ein Füllörtchen?")
    assert "Rastplatz" not in visitor.content()

    assert site.manage("export_questions", "klasse-7b").splitlines()[:3] == [
        "Was ist ein Füllörtchen?#Ein Rastplatz; unter Tage",
        "Was ist ein Schnürboden im Hafen?#Eine Halle zum Anreißen",
        "Was ist ein Kiepenkerlchen?#Ein kleiner Wanderhändler",
    ]
    assert link.partition("#")[2] not in site.log

    box.get_by_role("link", name="Play this set").click()
    question = player_reports_the_first_question(visitor)
    admin_mends_the_reported_question(admin, question)
    assert f"{question}#The mended answer\n" in site.manage("export_questions", "klasse-7b")


def teacher_submits_a_spreadsheet(page):
    page.goto("/sets/")
    follow(page, "Make a list")
    page.get_by_label("Upload a file").set_input_files(spreadsheet(CLASS_LIST))
    page.get_by_label("Name", exact=True).fill("standard")
    page.get_by_label("Language").first.select_option("de")
    press(page, "Check my list")

    expect(page.locator("#verdict")).to_have_text("497 usable questions")
    page.wait_for_load_state()
    expect(line(page, 4)).to_contain_text("The answer is missing.")
    line(page, 4).get_by_label("Answer", exact=True).fill("Eine Halle zum Anreißen")
    save(line(page, 4))
    expect(page.get_by_text("With 2 more you can submit it")).to_be_visible()
    page.locator("#add").get_by_label("Question", exact=True).fill("Was ist ein Plietschbüdel?")
    page.locator("#add").get_by_label("Answer", exact=True).fill("Ein Schlaukopf")
    press(page, "Add")
    expect(page.locator("#add").get_by_label("Question", exact=True)).to_be_focused()
    page.get_by_text("Add more questions").click()
    page.get_by_label("Or paste your list").fill(lines(1, start=600))
    press(page, "Show the preview")
    page.get_by_role("button", name="Import").dblclick()
    expect(page.locator("#verdict")).to_have_text("500 usable questions")
    page.go_back()
    expect(page.locator("#verdict")).to_have_text("500 usable questions")

    expect(page.get_by_text("There is already a set called “standard”.")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Klasse 7b")
    press(page, "Save details")
    send(page)
    expect(page.get_by_text("Waiting for review")).to_be_visible()
    link = page.get_by_label("Your private link").input_value()

    follow(page, "My lists")
    expect(page.locator("li", has_text="Klasse 7b")).to_contain_text("Waiting for review")
    return link


def teacher_revises(page, link):
    page.goto(link)
    expect(page.get_by_text("Line 5 gives itself away.")).to_be_visible()
    page.wait_for_load_state()
    save(edit(page, 5, "Ein kleiner Wanderhändler"))
    expect(page.locator("#tabs")).to_contain_text("Warnings")
    expect(page.locator("#tabs [href*=flagged] b")).to_have_count(0)
    send(page)


def player_reports_the_first_question(page):
    press(page, "Play against bots")
    page.locator("#answer").fill("A guess")
    question = page.locator("[data-question]").text_content()
    page.locator("#submit-answer").click()
    page.locator("[data-option]:not([data-own]) button").first.click()
    Phone(page, "Guest").hurry_through_the_cards()
    page.locator(".report summary").click()
    page.locator("[name=reason][value=wrong]").click()
    expect(page.get_by_text("A moderator will look at this question.")).to_be_visible()
    page.close()
    return question


def admin_mends_the_reported_question(page, question):
    page.get_by_role("link", name="Questions", exact=True).click()
    follow(page, "Has open reports")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    expect(page.locator("#result_list .field-times_played")).to_have_text("1")
    follow(page, question)
    page.locator("[name=answer]").fill("The mended answer")
    press(page, "Save and continue editing")
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    follow(page, "History")
    expect(page.locator("#change-history tbody tr")).to_contain_text(
        [re.compile("ada.*Edited.*The mended answer", re.DOTALL)]
    )


def test_leaving_unsaved_work_asks_first_even_without_beforeunload(new_page):
    upload(page := new_page(), "Draft", lines(30))
    edited = edit(page, 1, "A better answer")
    page.on("dialog", lambda dialog: dialog.dismiss())

    with page.expect_event("dialog") as asked:
        follow(page, "Next")

    assert asked.value.type == "confirm"
    save(edited)
    follow(page, "Next")
    expect(line(page, 21)).to_be_visible()


def test_a_second_device_is_shown_the_newer_text_and_keeps_its_own(new_page):
    upload(desk := new_page(), "Two devices", lines(3))
    (phone := new_page()).goto(desk.get_by_label("Your private link").input_value())
    expect(phone.locator("#verdict")).to_be_visible()
    phone.wait_for_load_state()
    late = edit(phone, 1, "From the phone")
    save(edit(desk, 1, "From the desk"))

    late.locator("[value=save]").click()

    expect(late.locator(".answer")).to_have_text("From the desk")
    expect(late.locator("[name=answer]")).to_have_value("From the phone")
    save(late)
    expect(late.locator(".answer")).to_have_text("From the phone")


def test_a_moderators_message_and_open_edit_do_not_vanish(new_page, moderator):
    upload(teacher := new_page(), "Moths", lines(500, start=5000))
    send(teacher)
    open_review(moderator, "Moths")
    moderator.get_by_label("Message to the submitter").fill("So far, so good")
    follow(moderator, "Another sample")
    moderator.wait_for_url("**sample=1**")
    expect(moderator.get_by_label("Message to the submitter")).to_have_value("So far, so good")

    edited = edit(moderator, 1, "Not saved yet")
    moderator.on("dialog", lambda dialog: dialog.dismiss())
    with moderator.expect_event("dialog"):
        press(moderator, "Approve and publish")
    save(edited)
    press(moderator, "Approve and publish")
    expect(moderator.get_by_role("alert")).to_have_text("Moths: Approved")


def test_a_moderators_message_outlasts_their_login(new_page, moderator):
    upload(teacher := new_page(), "Owls", lines(500, start=7000))
    send(teacher)
    open_review(moderator, "Owls")
    moderator.get_by_label("Message to the submitter").fill("A long letter")
    moderator.context.clear_cookies(name="sessionid")
    press(moderator, "Reject")
    moderator.locator("[name=username]").fill("mara")
    moderator.locator("[name=password]").fill(PASSWORD)
    press(moderator, "Sign in")
    expect(moderator.get_by_label("Message to the submitter")).to_have_value("A long letter")


def test_a_double_click_leaves_a_line_out_and_does_not_bring_it_back(new_page):
    upload(page := new_page(), "Twice", lines(3))
    double_click(line(page, 1).get_by_role("button", name="Leave out"))
    page.reload()
    expect(page.locator("#verdict")).to_have_text("2 usable questions")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_lines_are_put_in_order_on_a_phone(new_page, has_scripts):
    page = new_page(java_script_enabled=has_scripts, viewport={"width": 320, "height": 640})
    upload(page, "Our story", "A?#1\nB?#2\nC?#3\nD?#4")
    follow(page, "Change the order")
    page.wait_for_load_state()
    up = page.locator(".movable", has_text="C?").get_by_role("button", name="Move up")
    (double_click if has_scripts else Locator.dblclick)(up)
    expect(page.locator(".movable .text")).to_have_text(["1 A?", "2 C?", "3 B?", "4 D?"])
    page.get_by_label("New number").last.fill("1")
    page.get_by_label("New number").last.press("Enter")
    expect(page.locator(".movable .text")).to_have_text(["1 D?", "2 A?", "3 C?", "4 B?"])


def test_a_moderator_edits_and_excludes_lines_in_place_and_confirms_a_short_set(
    new_page, moderator
):
    upload(teacher := new_page(), "Birds", "What is a yaffle?#A bird\n" + lines(499, start=3000))
    send(teacher)
    open_review(moderator, "Birds")
    loads = []
    moderator.on("load", loads.append)

    line(moderator, 1).get_by_role("button", name="Edit").click()
    line(moderator, 1).locator("[name=answer]").fill("A green woodpecker")
    press(moderator, "Save")
    expect(line(moderator, 1)).to_contain_text("A green woodpecker")
    line(moderator, 2).get_by_role("button", name="Take out").click()
    expect(line(moderator, 2).get_by_role("button", name="Restore")).to_be_focused()
    expect(moderator.locator("dt:text-is('Remaining') + dd")).to_have_text("499")
    assert loads == []

    moderator.get_by_role("searchbox").fill("item 3498")
    press(moderator, "Search")
    moderator.get_by_role("button", name="matching line").click()
    expect(moderator.locator("dt:text-is('Remaining') + dd")).to_have_text("498")
    moderator.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(moderator.locator("dt:text-is('Remaining') + dd")).to_have_text("499")

    press(moderator, "Approve and publish")
    expect(moderator.get_by_role("alert")).to_contain_text("Fewer than 500 questions remain.")
    moderator.get_by_label("Approve although").check()
    press(moderator, "Approve and publish")
    expect(moderator.get_by_role("alert")).to_have_text("Birds: Approved")


def test_a_moderator_who_comes_second_is_told_so_even_in_place(new_page, moderator):
    upload(teacher := new_page(), "Fish", lines(500, start=1000))
    send(teacher)
    colleague = sign_in(new_page(), "milo")
    open_review(moderator, "Fish")
    open_review(colleague, "Fish")

    colleague.get_by_label("Message to the submitter").fill("These are not fish.")
    press(colleague, "Reject")
    expect(colleague.get_by_role("alert")).to_have_text("Fish: Rejected")
    line(moderator, 1).get_by_role("button", name="Take out").click()

    expect(line(moderator, 1)).to_contain_text("Someone has already dealt with this.")
    expect(moderator.get_by_text("Someone else has changed this set")).to_be_visible()


def test_a_moderator_is_told_of_a_lost_connection_and_of_an_ended_session(new_page):
    moderator = sign_in(new_page(expected_errors="DISCONNECTED|htmx:"), "mara")
    upload(teacher := new_page(), "Trees", lines(500, start=2000))
    send(teacher)
    open_review(moderator, "Trees")

    moderator.context.set_offline(True)
    line(moderator, 1).get_by_role("button", name="Take out").click()
    expect(moderator.get_by_role("alert")).to_contain_text("That did not go through.")
    moderator.context.set_offline(False)
    line(moderator, 2).get_by_role("button", name="Take out").click()
    expect(line(moderator, 2)).to_contain_text("Taken out by a moderator")
    expect(moderator.get_by_role("alert")).to_have_count(0)

    moderator.context.clear_cookies(name="sessionid")
    line(moderator, 1).get_by_role("button", name="Take out").click()

    moderator.wait_for_url("/moderation/login/?next=/moderation/sets/*/")


def test_an_admin_imports_publishes_replaces_and_exports_a_set(admin, new_page):
    admin.get_by_role("rowheader").get_by_role("link", name="Question sets").click()
    follow(admin, "Import a new set")
    admin.get_by_label("Or paste your list").fill("¿Uno?#1\n¿Dos?#2\n¿Tres?")
    admin.get_by_label("Name", exact=True).fill("Números")
    admin.locator("[name=language]").select_option("es")
    press(admin, "Show the preview")
    press(admin, "Leave out lines with errors")
    press(admin, "Import")
    admin.get_by_label("Published").check()
    press(admin, "Save and continue editing")

    follow(admin, "Import a file")
    admin.get_by_label("Or paste your list").fill("¿Dos?#2\n¿C#?#Do sostenido\n¿Cuatro?#4")
    admin.get_by_label("replace the set").check()
    press(admin, "Show the preview")
    expect(admin.locator(".figures > div")).to_have_text(
        ["New 2", "Unchanged 1", "Changed 0", "Removed 1"]
    )
    press(admin, "Import")
    with admin.expect_download() as export:
        follow(admin, "Export")
    assert export.value.path().read_text("utf-8") == "¿Dos?#2\n¿C\\#?#Do sostenido\n¿Cuatro?#4\n"

    visitor = new_page(locale="es")
    visitor.goto("/sets/")
    expect(visitor.locator("article").nth(1)).to_contain_text("Números")
