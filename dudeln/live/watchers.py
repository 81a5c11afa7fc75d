"""Who is watching which room through this process."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterable
from contextvars import Context
from typing import Protocol

from dudeln.display.rendering import Frames
from dudeln.display.scene import Scene
from dudeln.display.viewer import Viewer
from dudeln.live import pushing
from dudeln.storage.transaction import Snapshot

# With more watchers than this, those without a seat are updated only every CROWD_SECONDS.
CROWD = 40
CROWD_SECONDS = 0.1
# How long a room's version is kept up to date for pages that poll.
POLLED_SECONDS = 10


class Watcher(Protocol):
    viewer: Viewer
    is_dismissed: bool

    def show(self, frames: Frames) -> bool:
        """Take note of the latest state. Returns whether it is to be pushed now."""

    async def push(self) -> None: ...

    async def beat(self) -> None: ...


class WatchedRoom:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self.polled_until = 0.0
        self.version = -1
        self.snapshot: Snapshot | None = None
        self._scene: Scene | None = None
        self._behind: set[Watcher] = set()
        self._crowd_task: asyncio.Task[None] | None = None

    def show(self, snapshot: Snapshot) -> None:
        self.version, self.snapshot = snapshot.version, snapshot
        if not self.watchers:
            self._scene = None
            return
        self._scene = Scene(snapshot.code, snapshot.state, before=self._scene)
        due, concerned = self.watchers, self._scene.concerns
        if concerned is not None:
            due = {
                each for each in due if each.viewer.is_screen or each.viewer.browser in concerned
            }
        if len(self.watchers) > CROWD:
            seated = {player.browser for player in snapshot.state.players}
            self._behind |= {each for each in due if each.viewer.browser not in seated}
            due = due - self._behind
            if self._behind and (self._crowd_task is None or self._crowd_task.done()):
                self._crowd_task = asyncio.create_task(self._update_crowd(), context=Context())
        self.update(due)

    def update(self, watchers: Iterable[Watcher]) -> None:
        """Bring these up to the latest state."""
        if self.snapshot:
            self._scene = self._scene or Scene(self.snapshot.code, self.snapshot.state)
            frames = Frames(self._scene)
            pushing.add([each.push for each in watchers if each.show(frames)])

    async def _update_crowd(self) -> None:
        while behind := self._behind & self.watchers:
            self._behind = set()
            self.update(behind)
            await asyncio.sleep(CROWD_SECONDS)
        self._behind = set()


by_code: dict[str, WatchedRoom] = {}
# Every watcher, beginning with the one that has gone longest without a frame.
silent_since: OrderedDict[Watcher, float] = OrderedDict()


def add(code: str, watcher: Watcher) -> WatchedRoom:
    room = _room(code)
    room.watchers.add(watcher)
    note_frame(watcher)
    return room


def note_frame(watcher: Watcher) -> None:
    silent_since[watcher] = time.monotonic()
    silent_since.move_to_end(watcher)


def discard(code: str, watcher: Watcher) -> None:
    silent_since.pop(watcher, None)
    if room := by_code.get(code):
        room.watchers.discard(watcher)
        forget_if_unwatched(code)


def polled(code: str) -> WatchedRoom:
    room = _room(code)
    room.polled_until = time.monotonic() + POLLED_SECONDS
    return room


def forget_if_unwatched(code: str) -> None:
    room = by_code.get(code)
    if room and not room.watchers and room.polled_until < time.monotonic():
        del by_code[code]


def of(code: str) -> list[Watcher]:
    return list(by_code[code].watchers) if code in by_code else []


def is_news(code: str, version: int) -> bool:
    return code in by_code and version > by_code[code].version


def show(snapshot: Snapshot) -> None:
    """States can arrive twice and out of order. Only one that is newer than the last is shown."""
    if snapshot.state.is_closed:
        dismiss(snapshot.code)
    elif is_news(snapshot.code, snapshot.version):
        by_code[snapshot.code].show(snapshot)


def dismiss(code: str) -> None:
    """The room has been deleted or closed. Its pages reload, and then say so."""
    if room := by_code.pop(code, None):
        for watcher in room.watchers:
            watcher.is_dismissed = True
        pushing.add(each.push for each in room.watchers)


def _room(code: str) -> WatchedRoom:
    if code not in by_code:
        by_code[code] = WatchedRoom()
    return by_code[code]
