"""People at a real server without a browser: HTTP for the cookie, and a socket for the game."""

import json
import secrets
import time
from contextlib import ExitStack, suppress
from ssl import TLSVersion

import httpx
from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


class Options(dict):
    """A vote shows its options in capitals, so they are found in any case."""

    def __missing__(self, text):
        return {each.upper(): number for each, number in self.items()}[text.upper()]


class Player:
    """Keeps the room's page up to date as a browser would, whenever it waits for something.

    `url` is a site's address. Keywords go to `httpx.Client`, and `ssl` to the socket too.
    """

    def __init__(self, url, name, *, ssl=None, **options):
        self.url = url
        self.name = name
        self.ssl = ssl
        if ssl:
            # The socket's reading thread would take TLS 1.3's session ticket while the request is
            # being written, which hangs about one connection in 350.
            ssl.maximum_version = TLSVersion.TLSv1_2
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=ssl or False, **options)
        self.code = None
        self.socket = None
        self._connection = ExitStack()
        self._document = self._soup = None
        self.reply = None
        self._page_id = secrets.token_hex(4)
        self._seq = 0
        self._acknowledged = set()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.disconnect()
        self.http.close()

    def create_room(self, **fields):
        self.http.get(f"{self.url}/dudeln/")
        response = self.post("/dudeln/", name=self.name, **fields)
        assert response.status_code == 302, response.text
        self.code = response.headers["location"].split("/")[-2]
        return self.connect()

    def join(self, code):
        self.code = code
        self.connect()
        assert self.act("join", name=self.name) is None
        return self

    def post(self, path, **fields):
        return self.http.post(
            self.url + path,
            data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields},
            headers={"Origin": self.url},
        )

    def connect(self, url=None):
        """Load the page and open a socket, at another of the site's processes if `url` is given."""
        self.disconnect()
        self.url = url or self.url
        address = f"{self.url}/dudeln/{self.code}/"
        self.load(self.http.get(address).raise_for_status().text)
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        socket = connect(
            f"{address.replace('http', 'ws', 1)}ws/",
            origin=self.url,
            additional_headers={"Cookie": cookies},
            ssl=self.ssl,
            proxy=None,
            open_timeout=PATIENCE,
            max_queue=None,
        )
        self.socket = self._connection.enter_context(socket)
        self.receive()
        return self

    def load(self, html):
        self._document, self._soup = LexborHTMLParser(html), None

    def disconnect(self):
        self._connection.close()
        self.socket = None

    def send(self, action, **fields):
        """Send without waiting, and return the `seq`. Pass one to send an action again."""
        self._seq += 1
        message = {"action": action, "page": self._page_id, "seq": self._seq, **fields}
        self._acknowledged.discard(str(message["seq"]))
        self.reply = None
        self.socket.send(json.dumps(message))
        return message["seq"]

    def act(self, action, **fields):
        """Wait for the acknowledgement. Returns the reply's topic, unless it only confirms."""
        seq = self.send(action, **fields)
        self.wait_until(lambda: self.is_acknowledged(seq))
        topic = self.reply["data-notice"] if self.reply else None
        return None if topic == "option_set" else topic

    def is_acknowledged(self, seq):
        return str(seq) in self._acknowledged

    def receive(self, timeout=PATIENCE):
        frame = LexborHTMLParser(self.socket.recv(timeout))
        for element in frame.css("body > [id]"):
            if element.id == "ack":
                self._acknowledged.add(element.attrs["data-seq"])
            elif element.id == "reply":
                self.reply = BeautifulSoup(element.html, "html.parser").find(id="reply")
            elif element.id.startswith("line-"):
                self._document.css_first("#chat-lines").insert_child(element)
            else:
                self._document.css_first(f"#{element.id}").replace_with(element)
        self._soup = None

    def catch_up(self):
        with suppress(TimeoutError):
            while True:
                self.receive(timeout=0)

    def wait_until(self, condition, timeout=PATIENCE):
        give_up_at = time.monotonic() + timeout
        while not condition():
            self.receive(give_up_at - time.monotonic())

    def wait_for(self, phase, timeout=PATIENCE):
        self.wait_until(lambda: self.phase == phase, timeout)

    @property
    def page(self):
        """Made only when a test looks, since soup of every frame would cost more than the game."""
        if self._soup is None:
            self._soup = BeautifulSoup(self._document.html, "html.parser")
        return self._soup

    @property
    def phase(self):
        return self._document.css_first("#stage").attrs["data-phase"]

    @property
    def round(self):
        return int(self._document.css_first("#stage").attrs["data-round"])

    @property
    def question(self):
        return self._document.css_first("[data-question]").text()

    @property
    def submitted(self):
        return self._document.css_first("#answer-form").attrs["data-submitted"]

    @property
    def options(self):
        """Ids by text."""
        cards = self._document.css("[data-option]")
        return Options({card.css_first(".option-text").text(): _id_of(card) for card in cards})

    @property
    def choices(self):
        """The ids of the options that this player may pick."""
        return [_id_of(card) for card in self._document.css("[data-option]:has(button.option)")]

    @property
    def picked(self):
        card = self._document.css_first('[data-option]:has(.option[aria-pressed="true"])')
        return _id_of(card) if card else None

    @property
    def scores(self):
        rows = self._document.css("[data-player]")
        return {row.attrs["data-player"]: int(row.attrs["data-score"]) for row in rows}

    def answer(self, text):
        self.wait_for("writing")
        assert self.act("answer", round=self.round, text=text) is None

    def vote(self, text=None):
        """For the option with this text, or for the first that may be picked."""
        self.wait_for("voting")
        option = self.options[text] if text else self.choices[0]
        assert self.act("vote", round=self.round, option=option) is None

    def ready(self):
        self.wait_for("reveal")
        assert self.act("ready", round=self.round) is None


def _id_of(card):
    return int(card.attrs["data-option"])
