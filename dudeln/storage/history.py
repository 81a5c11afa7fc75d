"""Writes what the rules report to the history, in the transaction that changes the room."""

from collections.abc import Iterable

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from dudeln.models import Answer, Game, Player, Room, Round, Vote
from dudeln.rules import events, variants
from dudeln.rules import game as rules
from dudeln.rules.state import SEATED, Member
from dudeln.storage import evidence, pictures
from question_sets import deck

SEEN_CARDS_AVOIDED = 2000
HOUSE = 0


def record(room_id: int, event: object) -> None:
    match event:
        case events.MemberChanged(member):
            _record_member(room_id, member)
        case events.MemberRemoved(member):
            player = Player.objects.filter(room_id=room_id, number=member.id)
            answers = Answer.objects.filter(player__in=player)
            evidence.keep(room_id, evidence.of_answers(answers))
            answers.update(text="")
            player.update(is_removed=True)
        case events.TakenDown():
            evidence.keep(room_id, [evidence.of_event(event)])
        case events.OwnListChosen(own_list):
            Room.objects.filter(pk=room_id).update(own_list_id=own_list.id)
        case events.GameStarted(game):
            Game.objects.create(
                room_id=room_id,
                number=game.number,
                set_name=", ".join(each.name for each in game.settings.question_sets),
                variant=variants.for_set(game.settings, rules.NO_SET).name,
                target=game.target,
            )
        case events.CardsDrawn():
            pictures.keep(room_id, event)
        case events.RoundScored(game, played, members):
            _record_round(room_id, game, played)
            _count_play(game, played, members)
        case events.RoundRevised(game, played):
            rounds = Round.objects.filter(game__room=room_id, game__number=game.number)
            rounds.filter(number=played.number).delete()
            _record_round(room_id, game, played)
        case events.GameFinished(game, attendees):
            standings = [(each.member, each.place, each.totals[-1]) for each in game.standings]
            row = Game.objects.filter(room_id=room_id, number=game.number)
            row.update(finished_at=timezone.now(), standings=standings, attendees=attendees)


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


def _record_round(room_id: int, game: rules.Game, played: rules.Round) -> None:
    truth = played.truth
    is_told = truth is not None and not truth.is_hidden
    truth_picture = played.card.truth_picture if is_told else None
    pictures.note_shown(room_id, truth_picture)
    offered = (
        [(each.id, played.offered(each)) for each in played.options] if played.ballots else None
    )
    row = Round.objects.create(
        game_id=Game.objects.values_list("pk", flat=True).get(room=room_id, number=game.number),
        number=played.number,
        question=played.card.question,
        language=played.question_set.language,
        correct_answer=truth.shown_text if truth and not truth.authors else "",
        source=played.card.source if is_told else "",
        story=played.card.story if is_told else "",
        picture=msgspec.to_builtins(played.card.picture),
        truth_picture=msgspec.to_builtins(truth_picture),
        card_id=played.card.id,
        named=variants.of_round(game.settings, played).named,
        correct_option=truth.id if truth else 0,
        truth_was_withheld=played.truth_was_withheld,
        offered=offered,
        earnings=msgspec.to_builtins(game.earnings[-1]),
        knew=played.knowers,
        players=played.players,
        audience=list((dict.fromkeys(played.audience, 0) | played.audience_votes).items()),
    )
    # The ballot was numbered anew without them, so they follow it.
    left_out = enumerate(played.left_out, len(played.options) + 1)
    written = [
        (author, option)
        for option in (*played.options, *(replace(each, id=place) for place, each in left_out))
        for author in option.authors or ([] if option.is_correct else [HOUSE])
    ]
    numbers = [*played.votes, *(author for author, _ in written)]
    people = Player.objects.filter(room=room_id, number__in=numbers).values_list(
        "number", "pk", "is_removed"
    )
    pk_of = {number: pk for number, pk, _ in people}
    removed = {number for number, _, is_removed in people if is_removed}
    Answer.objects.bulk_create(
        Answer(
            round_id=row.pk,
            player_id=None if author == HOUSE else pk_of[author],
            option=option.id,
            text="" if author in removed else option.shown_text,
            counts_as_true=option.counts_as_true,
        )
        for author, option in written
    )
    Vote.objects.bulk_create(
        Vote(
            round_id=row.pk,
            player_id=pk_of[voter],
            option=pick,
            is_correct=played.option(pick).is_true,
        )
        for voter, pick in played.votes.items()
    )


def _count_play(game: rules.Game, played: rules.Round, members: Iterable[Member]) -> None:
    """Only people who were offered the card's answer show how hard a question is."""
    has_truth = variants.of_round(game.settings, played).has_truth and not played.truth_was_withheld
    judges = {member.id for member in members if has_truth and not member.is_bot}
    picks = [played.option(pick) for voter, pick in played.votes.items() if voter in judges]
    deck.record_play(played.card.id, len(picks), sum(each.is_correct for each in picks))
