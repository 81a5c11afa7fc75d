"""The host chooses a question set, or brings a list of their own."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from config.lib.limits import SUBMISSIONS, limited_by, takes_files
from dudeln import identity
from dudeln.display import wording
from dudeln.live import rooms
from dudeln.rules.actions import Configure, UseOwnList
from dudeln.rules.notices import Notice, Topic
from dudeln.storage import thread
from dudeln.storage.transaction import Snapshot
from dudeln.views.access import is_host, is_on_screen, room_view
from question_sets import deck
from question_sets.cards import SetSummary
from question_sets.lists import keyring, own_lists
from question_sets.views.own_lists import new_list

LATEST_LISTS = 3


@require_http_methods(["GET", "HEAD", "POST"])
@room_view
async def choose_set(request: HttpRequest, room: Snapshot) -> HttpResponse:
    """From the shared screen it leads back there and nowhere else, and offers no private list."""
    is_screen = is_on_screen(request)
    back = reverse("dudeln:screen" if is_screen else "dudeln:room", args=[room.code])
    if not is_host(request, room):
        return redirect(back)
    keys = [] if is_screen else keyring.keys_of(request)
    lists = await thread.run(own_lists.playable, keys)
    error = ""
    if request.method == "POST":
        if not (error := await _choose(request, room, lists)):
            return redirect(back)
    elif room.state.in_game:
        return redirect(back)
    published = await thread.run(deck.published_sets)
    published.sort(key=lambda each: (each.language != request.LANGUAGE_CODE, each.language))
    latest_lists = lists[:LATEST_LISTS]
    brought = room.state.own_list
    # An earlier host may have brought it.
    if brought and brought.id not in {each.id for each in lists}:
        lists += await thread.run(deck.still_playable, [brought])
    context = {
        "code": room.code,
        "sets": [*lists, *(each for each in published if each not in lists)],
        "latest_lists": latest_lists,
        "chosen": {each.id for each in room.state.settings.question_sets},
        "error": error,
        "back": back,
        "is_screen": is_screen,
    }
    return render(request, "dudeln/choose_set.html", context)


@takes_files
@limited_by(SUBMISSIONS)
@require_http_methods(["GET", "HEAD", "POST"])
@room_view
async def own_list(request: HttpRequest, room: Snapshot) -> HttpResponse:
    """Makes a list that goes with this room. Its page leads back to `choose_set`."""
    if not is_host(request, room):
        return redirect("dudeln:room", code=room.code)
    return await sync_to_async(new_list)(request, room.code)


async def notice_of_vanished_sets(request: HttpRequest, room: Snapshot) -> Notice | None:
    """For a host who comes back to a room, so that they do not find out at Start."""
    if room.state.in_game or not is_host(request, room):
        return None
    chosen = room.state.settings.question_sets
    left = {each.id for each in await thread.run(deck.still_playable, chosen)}
    gone = [each.name for each in chosen if each.id not in left]
    return Notice(Topic.SETS_GONE, {"sets": ", ".join(gone)}) if gone else None


async def _choose(request: HttpRequest, room: Snapshot, lists: list[SetSummary]) -> str:
    """Returns why not, if the choice is refused."""
    slugs = ["mix"] if "mix" in request.POST else request.POST.getlist("sets")
    own = [each for each in lists if each.slug in slugs]
    if not slugs:
        return gettext("Tick at least one set.")
    if len(own) > 1:
        return gettext("Tick only one of your own lists.")
    choice = Configure("set", ",".join(slugs), language=request.LANGUAGE_CODE)
    for action in (*map(UseOwnList, own), choice):
        if refusal := await rooms.act(room.code, identity.browser_of(request), action):
            return wording.of(refusal)
    return ""
