"""What a process does besides answering people: it keeps rooms going, and prunes old data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Any

from channels.db import database_sync_to_async
from django.core.management import call_command

from config import chores
from config.serving import admission
from dudeln.live import deadlines, heartbeat, relay
from dudeln.storage import thread

PRUNE_SECONDS = 60 * 60
RESTART_SECONDS = 5
RETURNING_SECONDS = 60
LONGEST_RETRY_SECONDS = 6  # Of a page that was turned away: see `connection.js`.

logger = logging.getLogger(__name__)


class WithBackgroundWork:
    """Daphne sends no lifespan events, so the first connection starts the work at the latest."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.tasks: list[asyncio.Task[None]] = []

    async def __call__(self, scope: dict[str, Any], receive: object, send: object) -> None:
        self.start()
        await self.application(scope, receive, send)

    def start(self) -> None:
        if self.tasks:
            return
        # Migrating may have taken a while, in which nobody could play.
        thread.note_return()
        self.tasks = [asyncio.create_task(_keep_running(work), context=Context()) for work in WORK]


async def _keep_running(work: Callable[[], Awaitable[None]]) -> None:
    """Without this, a site whose deadlines had failed would look healthy and hang every game."""
    while True:
        try:
            return await work()
        except Exception:
            logger.exception("Background work failed, and is started again.")
            await asyncio.sleep(RESTART_SECONDS)


async def wait_for_returning_players() -> None:
    """After a restart, the site is not up for those who queue or wait to try again."""
    expected_until = -1
    for second in range(RETURNING_SECONDS):
        await asyncio.sleep(1)
        if admission.SOCKETS.has_queue:
            expected_until = second + LONGEST_RETRY_SECONDS
        if second <= expected_until:
            thread.note_return()


async def _prune_hourly() -> None:
    while True:
        await database_sync_to_async(call_command, thread_sensitive=False)("prune")
        await asyncio.sleep(PRUNE_SECONDS)


WORK = [
    deadlines.run,
    heartbeat.keep_beating,
    heartbeat.keep_healing,
    relay.run,
    wait_for_returning_players,
    _prune_hourly,
    chores.keep_profile_fresh,
    chores.keep_mailing,
]
