"""Raw connections by the hundred, and a cap on what they may cost the server."""

import socket
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPResponse
from threading import Event, Thread

import psutil

from tests.support.ports import allow_many_files
from tests.support.waiting import PATIENCE

MAX_THREADS = 25
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


class Crowd(ExitStack):
    def __init__(self, site):
        super().__init__()
        self.site = site
        allow_many_files()

    def connect(self):
        address = ("127.0.0.1", self.site.port)
        return self.enter_context(socket.create_connection(address, timeout=PATIENCE))

    def ask(self, path, headers=None, method="GET", body=b""):
        """Send a request on a new connection, and return that without waiting."""
        fields = {"Host": self.site.url.removeprefix("http://"), "Origin": self.site.url}
        fields |= {"Content-Length": len(body), **(headers or {})}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {fields[name]}" for name in fields)]
        connection = self.connect()
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        return connection

    def ask_for_socket(self, code):
        return self.ask(f"/dudeln/{code}/ws/", HANDSHAKE)


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    response.text = response.read().decode()
    return response


def is_ended(connection):
    """Whether the server has hung up. What it has sent so far is read and dropped."""
    connection.setblocking(False)
    try:
        while connection.recv(2**20):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    finally:
        connection.settimeout(PATIENCE)
    return True


def send_while_open(connection, data):
    with suppress(ConnectionError):
        connection.sendall(data)


@contextmanager
def capped(site, *, megabytes, cpu_seconds):
    """Time is the server's own, so that a busy machine fails no test."""
    server, is_over = psutil.Process(site.process.pid), Event()
    sizes, threads, cpu = [server.memory_info().rss], [], sum(server.cpu_times()[:2])

    def watch():
        while not is_over.wait(0.01) or not threads:
            sizes.append(server.memory_info().rss)
            threads.append(server.num_threads())

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
    assert (max(sizes) - sizes[0]) / 1e6 < megabytes
    assert max(threads) <= MAX_THREADS
    assert sum(server.cpu_times()[:2]) - cpu < cpu_seconds
