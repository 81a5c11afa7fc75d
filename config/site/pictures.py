"""The icons that browsers look for at the site's root, and the picture in a link's preview."""

import struct
from functools import cache, lru_cache
from textwrap import wrap

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from config.lib.drawing import as_png
from config.site import profile
from dudeln.views.results_picture import static_text

PREVIEW_PATH = "preview.png"
FAVICON_PIXELS, TOUCH_ICON_PIXELS = 48, 180
LETTERS_PER_LINE = 20
# Messengers that show a square cut it from the middle, which is 630 pixels wide.
NAME_WIDTH, MAX_FONT_SIZE = 600, 104

kept_for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@kept_for_a_day
def favicon(request: HttpRequest) -> HttpResponse:
    png, side = _icon(FAVICON_PIXELS, is_opaque=False), FAVICON_PIXELS
    # An ICO file may hold a PNG, after a directory that says how large it is and where it starts.
    directory = struct.Struct("<3H4B2H2I")
    header = directory.pack(0, 1, 1, side, side, 0, 0, 1, 32, len(png), directory.size)
    return HttpResponse(header + png, content_type="image/x-icon")


@require_safe
@kept_for_a_day
def touch_icon(request: HttpRequest) -> HttpResponse:
    """iOS would paint a transparent background black."""
    return HttpResponse(_icon(TOUCH_ICON_PIXELS, is_opaque=True), content_type="image/png")


@require_safe
@kept_for_a_day
def preview(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_preview(profile.current.name), content_type="image/png")


@cache
def _icon(pixels: int, *, is_opaque: bool) -> bytes:
    context = {"icon": static_text("site/icon.svg"), "pixels": pixels, "is_opaque": is_opaque}
    return as_png(render_to_string("site/icon.svg", context))


@lru_cache(maxsize=1)
def _preview(name: str) -> bytes:
    lines = wrap(name, LETTERS_PER_LINE) or [""]
    longest = max(1, *map(len, lines))
    size = min(MAX_FONT_SIZE, 2 * NAME_WIDTH // longest, 170 // len(lines))
    first = 135 + size // 3 - size * (len(lines) - 1) // 2
    context = {
        "characters": static_text("site/cast.svg"),
        "font_size": size,
        "lines": [(line, first + size * index) for index, line in enumerate(lines)],
    }
    return as_png(render_to_string("site/preview.svg", context))
