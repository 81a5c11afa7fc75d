"""What a messenger gets when it fetches a room's link to draw a preview."""

import re
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from dudeln import identity
from dudeln.identity import AsyncView

# Signal calls itself WhatsApp, and iMessage facebookexternalhit. The apps' own browsers must not
# match, so an app's bare name is not enough.
PREVIEW_BOT = re.compile(
    r"^WhatsApp/|facebookexternalhit|(?:Twitter|Slack|Telegram|Discord|LinkedIn|reddit|Face)bot"
    r"|SkypeUriPreview|MicrosoftPreview|Snap URL Preview|Google-PageRenderer|GoogleMessages"
    r"|Mastodon/|Synapse|Cardyb|Mattermost-Bot|Iframely|Embedly",
    re.IGNORECASE,
)


def with_preview(view: AsyncView) -> AsyncView:
    """The room is not looked up, so a bot learns nothing of it, not even whether it exists.

    That is also why it is charged no guess, which matters: many apps ask from the sender's phone.
    """

    @wraps(view)
    async def for_bots_too(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        if not _is_preview_bot(request):
            return await view(request, code=code, **kwargs)
        response = render(request, "dudeln/preview.html", {"code": code})
        add_never_cache_headers(response)
        return response

    return for_bots_too


def _is_preview_bot(request: HttpRequest) -> bool:
    """A person who is taken for one follows the page's link, and gets the cookie on the way."""
    return (
        request.method in ("GET", "HEAD")
        and identity.COOKIE not in request.COOKIES
        and PREVIEW_BOT.search(request.META.get("HTTP_USER_AGENT", "")[:500]) is not None
    )
