"""What follows from the earnings: places, awards and the best bluffs."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import accumulate, chain

from msgspec.structs import replace

from dudeln.rules import events, formats, variants
from dudeln.rules.game import Award, BestBluff, Earning, Standing, Why, best_first, total
from dudeln.rules.state import Member, State

QUOTES_KEPT = 3


def score_round(state: State) -> State:
    """Replaces whatever the round has scored before."""
    game, round_, before = state.game, state.round, state.round.number - 1
    earned = tuple(formats.of(state).earnings(variants.of(state)))
    finders = (each for each, pick in round_.audience_votes.items() if round_.option(pick).is_true)
    earlier = [each for each in game.quotes if each.round != round_.number][:QUOTES_KEPT]
    quotes = (*earlier, *_quotes(state, earned))
    return state.with_game(
        earnings=(*game.earnings[:before], earned),
        audience_finds=(*game.audience_finds[:before], tuple(finders)),
        quotes=tuple(sorted(quotes, key=lambda each: best_first(each.fooled, each.offered))),
    )


def rescore(state: State) -> State:
    state = score_round(state)
    return state.noting(events.RoundRevised(state.game, state.round))


def crown(state: State, already: Collection[int] = ()) -> State:
    """Count a win for each winner."""
    winners = {standing.member for standing in state.game.winners}.difference(already)
    members = (replace(each, wins=each.wins + (each.id in winners)) for each in state.members)
    return replace(state, members=tuple(members))


def without_the_removed(state: State) -> State:
    """Removed people are not quoted, and in the last game's standings the others move up."""
    game, removed = state.game, {each.id for each in state.members if each.is_removed}
    staying = {each.member: each for each in game.standings if each.member not in removed}
    ranks = places({member: each.totals[-1] for member, each in staying.items()})
    state = state.with_game(
        quotes=tuple(each for each in game.quotes if not removed.issuperset(each.authors)),
        standings=tuple(replace(staying[member], place=place) for member, place in ranks.items()),
    )
    return crown(state, already=[each.member for each in game.winners])


def count_likes(state: State) -> State:
    likes = Counter(
        author for option in state.round.options for author in option.authors * len(option.liked_by)
    )
    for member in state.members:
        if member.id in likes:
            state = state.with_member(member, likes=member.likes + likes[member.id])
    return state


def places(scores: dict[int, int]) -> dict[int, int]:
    """By member, the best first. Equal scores share a place."""
    ranked = sorted(scores.values(), reverse=True)
    in_order = sorted(scores, key=lambda member: -scores[member])
    return {member: ranked.index(scores[member]) + 1 for member in in_order}


def ranked_players(state: State) -> set[int]:
    """Who is in the players' ranking, and so not in the audience's."""
    if state.in_game:
        return {player.id for player in formats.of(state).contenders(state)}
    return {standing.member for standing in state.game.standings}


def standings(state: State) -> tuple[Standing, ...]:
    rounds = [total(each) for each in state.game.earnings]
    players = {player.id: player for player in formats.of(state).contenders(state)}
    return tuple(
        Standing(
            member=member,
            name=players[member].name,
            colour=players[member].colour,
            character=players[member].character,
            place=place,
            totals=tuple(accumulate((points[member] for points in rounds), initial=0)),
        )
        for member, place in places({each: state.game.scores[each] for each in players}).items()
    )


def awards(state: State) -> tuple[Award, ...]:
    earned = chain.from_iterable(state.game.earnings)
    truths = Counter(each.member for each in earned if each.why is Why.TRUTH)
    players = formats.of(state).contenders(state)
    candidates = (
        _leaders("detective", players, lambda player: truths[player.id]),
        _leaders("liked", players, lambda player: player.likes),
    )
    return tuple(award for award in candidates if award)


def _leaders(kind: str, players: list[Member], count: Callable[[Member], int]) -> Award | None:
    most = max(map(count, players), default=0)
    leaders = tuple(player.id for player in players if count(player) == most)
    return Award(kind, leaders, most) if most else None


def _quotes(state: State, earned: tuple[Earning, ...]) -> list[BestBluff]:
    """The round's bluffs that were paid for."""
    round_, language, quotes = state.round, state.round.question_set.language, []
    paid = total(each for each in earned if each.why in (Why.BLUFF, Why.FORFEIT))
    for option in round_.options:
        authors = tuple(author for author in option.authors if paid[author])
        if authors and not (option.is_true or option.is_hidden):
            fooled, offered = len(round_.voters(option)), round_.offered(option)
            quotes.append(
                BestBluff(round_.number, option.id, option.text, authors, fooled, language, offered)
            )
    return quotes
