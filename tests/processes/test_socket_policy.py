"""To iOS 15, `'self'` does not cover sockets, so a room's policy names its own, and no other."""

import ssl

from tests.conftest import skip_unless_installed
from tests.processes.nginx import Nginx
from tests.support.site import Site, prepared


def assert_allows_only_its_own_socket(host):
    for page in ["", "tv/"]:
        response = host.http.get(f"{host.url}/dudeln/{host.code}/{page}")
        policy = response.headers["Content-Security-Policy"].split("; ")
        assert f"connect-src 'self' {host.url.replace('http', 'ws', 1)}" in policy


def test_on_this_computer(shared_site, new_player):
    for name in ["localhost", "127.0.0.1"]:
        host = new_player(f"http://{name}:{shared_site.port}", "Ana").create_room()
        assert_allows_only_its_own_socket(host)


def test_at_a_party_over_http_and_https(tmp_path, new_player):
    past_the_warning = ssl.create_default_context()
    past_the_warning.check_hostname = False
    past_the_warning.verify_mode = ssl.CERT_NONE
    with Site(prepared(tmp_path), "--lan", "--host", "127.0.0.1") as site:
        for host in [
            new_player(site.url, "Ana"),
            new_player(f"https://127.0.0.1:{site.port + 1}", "Ben", ssl=past_the_warning),
        ]:
            assert_allows_only_its_own_socket(host.create_room())


def test_behind_a_proxy(tmp_path, new_player):
    with skip_unless_installed():
        nginx = Nginx()
    with Site(prepared(tmp_path), SITE_URL=nginx.url) as nginx.site, nginx:
        host = new_player(nginx.url, "Ana", ssl=nginx.trust).create_room()
        assert_allows_only_its_own_socket(host)
