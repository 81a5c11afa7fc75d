"""Writes what the rules report to the history, in the transaction that changes the room."""

from collections.abc import Iterable

import msgspec
from django.db import connection
from django.db.models.expressions import RawSQL
from django.utils import timezone

from dudeln.models import Answer, Game, Player, Room, Round
from dudeln.rules import events, variants
from dudeln.rules.game import Why
from dudeln.rules.state import SEATED, Member
from question_sets import deck

SEEN_CARDS_AVOIDED = 2000
# Through the ORM, these took a twentieth of a round's CPU.
SELECT_GAME = "SELECT id FROM dudeln_game WHERE room_id = %s AND number = %s"
INSERT_ANSWER = """INSERT INTO "dudeln_answer" (round_id, player_id, option, text)
    VALUES (%s, (SELECT id FROM dudeln_player WHERE room_id = %s AND number = %s), %s, %s)
"""
INSERT_VOTE = """INSERT INTO "dudeln_vote" (round_id, player_id, option, text, is_correct)
    VALUES (%s, (SELECT id FROM dudeln_player WHERE room_id = %s AND number = %s), %s, %s, %s)
"""


def record(room_id: int, event: object) -> None:
    match event:
        case events.MemberChanged(member):
            _record_member(room_id, member)
        case events.MemberRemoved(member):
            player = Player.objects.filter(room_id=room_id, browser=member.browser)
            player.update(is_removed=True)
            Answer.objects.filter(player__in=player).update(text="")
        case events.OwnListChosen(own_list):
            Room.objects.filter(pk=room_id).update(own_list_id=own_list.id)
        case events.GameStarted(game):
            Game.objects.create(
                room_id=room_id,
                number=game.number,
                set_name=", ".join(each.name for each in game.settings.question_sets),
                variant=variants.of_game(game).name,
                target=game.target,
            )
        case events.RoundScored():
            _record_round(room_id, event)
        case events.ScoredOptionHidden(game, number, option):
            played = Round.objects.filter(game__room=room_id, game__number=game, number=number)
            Answer.objects.filter(round__in=played, option=option).update(text="")
        case events.GameFinished(game):
            standings = [(each.member, each.place, each.totals[-1]) for each in game.standings]
            row = Game.objects.filter(room_id=room_id, number=game.number)
            row.update(finished_at=timezone.now(), standings=standings)


def cards_seen_by(browsers: list[str]) -> Iterable[int]:
    """The latest, in the rooms that any of them has been in."""
    rooms = Player.objects.filter(browser__in=browsers).values("room")
    rounds = Round.objects.filter(game__room__in=rooms).order_by("-pk")
    return rounds.values_list("card_id", flat=True)[:SEEN_CARDS_AVOIDED]


def _record_member(room_id: int, member: Member) -> None:
    changing = {
        "name": member.name,
        "colour": member.colour,
        "character": member.character,
        "browser": member.browser,
        "has_seat": member.role in SEATED,
    }
    # Someone who gives up a seat keeps its look in the results of their games.
    updated = [name for name in changing if member.colour or name not in ("colour", "character")]
    Player.objects.bulk_create(
        [Player(room_id=room_id, number=member.id, is_bot=member.is_bot, **changing)],
        update_conflicts=True,
        unique_fields=["room", "number"],
        update_fields=updated,
    )


def _record_round(room_id: int, event: events.RoundScored) -> None:
    game, played, earned = event.game, event.round, event.game.earnings[-1]
    has_truth = variants.of_round(game, played).has_truth
    row = Round.objects.create(
        game_id=RawSQL(SELECT_GAME, [room_id, game.number]),  # noqa: S611
        number=played.number,
        question=played.card.question,
        correct_answer="" if played.subject else played.card.answer,
        source=played.card.source,
        card_id=played.card.id,
        subject=played.subject,
        correct_option=next((each.id for each in played.options if each.is_correct), 0),
        earnings=msgspec.to_builtins(earned),
        knew=played.knew,
        audience_finds=game.audience_finds[-1],
    )
    answers = [
        (row.pk, room_id, author, option.id, option.revealed_text)
        for option in played.options
        for author in option.authors
    ]
    votes = [
        (row.pk, room_id, voter, option.id, option.revealed_text, option.is_correct)
        for option in played.options
        for voter in played.voters(option)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(INSERT_ANSWER, answers)
        cursor.executemany(INSERT_VOTE, votes)
    # Bots guess blindly, and a truth that is not shown is not found: neither says how hard it is.
    judges = {member.id for member in event.members if has_truth and not member.is_bot}
    deck.record_play(
        played.card.id,
        votes=len(judges.intersection(played.votes)),
        truth_votes=sum(each.why is Why.TRUTH and each.member in judges for each in earned),
    )
