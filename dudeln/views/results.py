"""A game's results, for the people of its room: as a page, a table and a picture."""

import csv
from collections.abc import Sequence
from functools import wraps
from http import HTTPStatus

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from config.lib.limits import heavy
from dudeln import identity
from dudeln.identity import AsyncView
from dudeln.models import Game
from dudeln.rules import scoring
from dudeln.rules.state import Phase
from dudeln.storage import results, thread
from dudeln.storage.results import Results
from dudeln.storage.transaction import Snapshot
from dudeln.views.access import is_host, room_view
from dudeln.views.results_picture import draw
from dudeln.views.results_table import rows
from question_sets.imports.reading import cells

GAMES_LINKED = 5  # On either side of the one that is shown.

# In a thread, since a crowd's results would hold up other rooms.
_render = sync_to_async(render, thread_sensitive=False)


def results_view(view: AsyncView) -> AsyncView:
    @require_safe
    @room_view
    @wraps(view)
    async def with_results(
        request: HttpRequest, room: Snapshot, number: int, **kwargs: int
    ) -> HttpResponse:
        allowed = await games_open_to(request, room)
        if number not in allowed and 0 < number <= room.state.game.number:
            return _no_results(request, room, HTTPStatus.FORBIDDEN)
        secret, playing = unrevealed(room, number), scoring.ranked_players(room.state)
        try:
            game = await thread.run(results.read, room.code, number, secret, playing)
        except Game.DoesNotExist:
            return _no_results(request, room, HTTPStatus.NOT_FOUND)
        return await view(request, room=room, game=game, games=allowed, **kwargs)

    return with_results


@results_view
async def page(
    request: HttpRequest, room: Snapshot, game: Results, games: Sequence[int]
) -> HttpResponse:
    place = games.index(game.number)
    nearby = games[max(0, place - GAMES_LINKED) : place + GAMES_LINKED + 1]
    context = {"code": room.code, "game": game, "games": nearby}
    return await _render(request, "dudeln/results.html", context)


@results_view
async def round_page(
    request: HttpRequest, room: Snapshot, game: Results, round_number: int, **kwargs: object
) -> HttpResponse:
    """All of a round, for which the game's page has no room if a crowd played it."""
    round_ = next((each for each in game.rounds if each.number == round_number), None)
    if round_ is None:
        return _no_results(request, room, HTTPStatus.NOT_FOUND)
    context = {"code": room.code, "game": game, "round": round_}
    return await _render(request, "dudeln/results_round.html", context)


@results_view
async def table(
    request: HttpRequest, room: Snapshot, game: Results, **kwargs: object
) -> HttpResponse:
    # Without the byte order mark, Excel would read it as Windows-1252.
    response = _download("\ufeff", "text/csv; charset=utf-8", f"{game.number}.csv")
    await sync_to_async(csv.writer(response).writerows, thread_sensitive=False)(
        [cells.guarded(cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows(game)
    )
    return response


@heavy
@results_view
async def picture(
    request: HttpRequest, room: Snapshot, game: Results, **kwargs: object
) -> HttpResponse:
    png = await sync_to_async(draw, thread_sensitive=False)(game)
    return _download(png, "image/png", f"{game.number}.png")


async def games_open_to(request: HttpRequest, room: Snapshot) -> Sequence[int]:
    """Results are for those who were there, and the host."""
    state, browser = room.state, identity.browser_of(request)
    if is_host(request, room):
        return range(1, state.game.number + 1)
    if not browser or browser in state.removed_browsers:
        return []
    finished = await thread.run(results.numbers_seen_by, room.code, browser)
    member = state.member_at(browser)
    if member and state.was_at_game(member):
        return sorted({*finished, state.game.number})
    return finished


def unrevealed(room: Snapshot, game: int) -> int | None:
    """The number of this game's round that is on record, but whose reveal is still running."""
    state = room.state
    return state.round.number if state.phase is Phase.REVEAL and game == state.game.number else None


def _no_results(request: HttpRequest, room: Snapshot, status: HTTPStatus) -> HttpResponse:
    context = {"code": room.code, "is_forbidden": status is HTTPStatus.FORBIDDEN}
    return render(request, "dudeln/no_results.html", context, status=status)


def _download(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"dudeln-{name}")}
    return HttpResponse(content, content_type=content_type, headers=headers)
