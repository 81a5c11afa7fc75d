"""`serve --lan`, kept to loopback, as the host's laptop and a guest's phone meet it."""

import socket

import pytest
from playwright.sync_api import Error, expect

from tests.support.site import Site, prepared


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(prepared(tmp_path_factory.mktemp("site")), "--lan", "--host", "127.0.0.1") as site:
        yield site


def create_room(page, origin):
    page.goto(f"{origin}/dudeln/")
    page.fill("#name", "Ana")
    page.press("#name", "Enter")
    expect(page.locator("#stage")).to_have_attribute("data-phase", "lobby")


def test_a_host_at_localhost_hands_out_the_address_that_the_site_listens_on(new_page, site):
    host, guest = new_page(), new_page()
    create_room(host, f"http://localhost:{site.port}")
    invitation = host.locator(".invitation-link").inner_text()

    guest.goto(invitation)
    guest.fill("#name", "Ben")
    guest.press("#name", "Enter")

    assert invitation.startswith(f"{site.url}/dudeln/")
    expect(host.locator("[data-player=Ben]")).to_be_visible()
    expect(host.get_by_text("--lan")).to_have_count(0)


def test_dudo_leads_a_phone_to_its_https_twin_where_motion_events_exist(new_page, site):
    phone = new_page(ignore_https_errors=True, service_workers="block")
    phone.goto(f"http://{socket.gethostname()}.local:{site.port}/dudo/")
    assert not phone.evaluate("'DeviceMotionEvent' in window")
    expect(phone.get_by_text("Your browser will warn you")).to_be_visible()

    phone.get_by_role("link", name="Open the cup over HTTPS").click()

    phone.wait_for_url(f"https://127.0.0.1:{site.port + 1}/dudo/**")
    expect(phone.get_by_role("button", name="Start game")).to_be_visible()
    assert phone.evaluate("'DeviceMotionEvent' in window")


def test_the_warning_is_about_who_made_the_certificate(new_page, site):
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        new_page().goto(f"https://127.0.0.1:{site.port + 1}/dudo/")


def test_dudeln_gets_its_socket_over_https_too(new_page, site):
    page = new_page(ignore_https_errors=True)

    with page.expect_websocket() as opening:
        create_room(page, f"https://localhost:{site.port + 1}")

    # At the latest, the next heartbeat.
    assert opening.value.wait_for_event("framereceived")
