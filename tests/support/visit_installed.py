"""`python -m tests.support.visit_installed PROGRAM` checks that an installation serves it all."""

import sys
import tempfile

import httpx
from bs4 import BeautifulSoup

from tests.support.site import Site

PAGES = {
    "/": "Dudeln",
    "/admin/login/": "Passwort",
    "/dudeln/": "Raum",
    "/dudo/": "Becher",
    "/privacy/": "Datenschutz",
    "/sets/": "Seltene Wörter",
}


def visit(program):
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, program=[program], STATIC_ROOT=f"{folder}/static") as site,
        httpx.Client(base_url=site.url, headers={"Accept-Language": "de"}) as client,
    ):
        for path, german_text in PAGES.items():
            page = BeautifulSoup(client.get(path).raise_for_status().text, "html.parser")
            assert german_text in page.text, f"{path} lacks {german_text!r}"
            for element in page.select("script[src], link[rel=stylesheet]"):
                client.get(element.get("src") or element["href"]).raise_for_status()
        assert site.manage("--version").startswith("dudo-dudeln ")
    print(f"{program} serves all {len(PAGES)} pages, with their static files.")


if __name__ == "__main__":
    visit(sys.argv[1])
