"""The keys to a visitor's lists, which their browser holds in a cookie."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from config.lib.links import origin_of
from question_sets.lists.own_lists import hash_key
from question_sets.models import Key, QuestionSet
from question_sets.models.sets import KEPT_FOR

COOKIE = "lists"
# The first release's cookie, which browsers send to /sets/ only.
OLD_COOKIE = "submissions"
MAX_KEYS = 100


def keys_of(request: HttpRequest) -> list[str]:
    """The most recently used comes last."""
    cookies = f"{request.COOKIES.get(OLD_COOKIE, '')}.{request.COOKIES.get(COOKIE, '')}"
    return [key for key in cookies.split(".") if key][-2 * MAX_KEYS :]


def key_to(request: HttpRequest, set_id: int) -> str | None:
    key_hash = Key.objects.filter(question_set=set_id).values_list("key_hash", flat=True).first()
    return next((key for key in keys_of(request) if hash_key(key) == key_hash), None)


def remember(request: HttpRequest, response: HttpResponse, key: str = "") -> HttpResponse:
    """Renew the cookie, with this key and without those whose lists are gone."""
    keys = {hash_key(each): each for each in keys_of(request) if each != key}
    alive = set(Key.objects.filter(key_hash__in=keys).values_list("key_hash", flat=True))
    if kept := [*(keys[each] for each in keys if each in alive), *filter(None, [key])]:
        response.set_cookie(
            COOKIE,
            ".".join(kept[-MAX_KEYS:]),
            max_age=KEPT_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def private_link(request: HttpRequest, question_set: QuestionSet) -> str:
    """The key is the link's fragment, which browsers never send, so that no log can hold it."""
    return f"{origin_of(request)}{reverse('question_sets:open')}#{key_to(request, question_set.pk)}"
