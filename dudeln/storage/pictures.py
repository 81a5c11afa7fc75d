"""The pictures that a room has been dealt. They stay as long as it does, whatever lists do."""

import msgspec
from django.db.models import QuerySet

from dudeln.models import DealtPicture, Round
from dudeln.rules.events import CardsDrawn
from dudeln.rules.state import State
from question_sets.cards import Illustration
from question_sets.pictures import pruning

SHOWN_TO_MODERATORS = 300


def keep(room_id: int, drawn: CardsDrawn) -> None:
    dealt = [
        DealtPicture(
            room_id=room_id,
            name=picture.name,
            description=picture.description,
            question=card.question,
        )
        for card in drawn.cards
        if (picture := card.picture or card.truth_picture)
    ]
    DealtPicture.objects.bulk_create(dealt, ignore_conflicts=True)
    for card in drawn.cards if drawn.are_shown else ():
        note_shown(room_id, card.picture)


def of_round(code: str, game: int, round_: int) -> Illustration | None:
    rounds = Round.objects.filter(game__room__code=code, game__number=game, number=round_)
    picture, truth_picture = rounds.values_list("picture", "truth_picture").first() or (None, None)
    return from_row(picture or truth_picture)


def from_row(stored: object) -> Illustration | None:
    return msgspec.convert(stored, Illustration) if stored else None


def for_moderators(room_id: int, state: State) -> QuerySet[DealtPicture]:
    """The latest first. A moderator may be playing, so a running round keeps its secret."""
    secret = state.round.card.truth_picture if state.in_game else None
    shown = DealtPicture.objects.filter(room=room_id, was_shown=True)
    return shown.exclude(name=secret.name if secret else "").order_by("-pk")[:SHOWN_TO_MODERATORS]


def delete_unused_pictures() -> None:
    pruning.delete_unused(played=DealtPicture.objects.values("name"))


def note_shown(room_id: int, picture: Illustration | None) -> None:
    if picture:
        DealtPicture.objects.filter(room=room_id, name=picture.name).update(was_shown=True)
