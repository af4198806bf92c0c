"""Turns a deck into the cards of a match, and tops up one that is too small."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from content.cards.values import AnyCard, Event, First, Woman
from content.decks.selection import Cards
from games.rules.dice import Dice
from games.rules.interface import AnyGame, Card


def rules_card(card: AnyCard, familiarity: float = 0.0) -> Card:
    match card:
        case Woman():
            return Card("woman", None, 0, card.field, card.region, card.era, familiarity)
        case Event():
            return Card("event", card.year, card.margin, familiarity=familiarity)
        case First():
            return Card("first", card.year, familiarity=familiarity)
    return Card("anonymous")


def rules_deck(cards: Iterable[AnyCard]) -> list[Card]:
    return [rules_card(card) for card in cards]


def dealable_count(rules: type[AnyGame], cards: Cards) -> int:
    """How many cards of the game's kind a match can take from these."""
    return _dealable_count(rules, tuple(rules_deck(cards.values())))


@lru_cache(maxsize=32)
def _dealable_count(rules: type[AnyGame], deck: tuple[Card, ...]) -> int:
    """It takes a trial deal, and a live board asks every few seconds."""
    return sum(deck[i].kind == rules.card_kind for i in rules.deal(deck, Dice(0, "count")))


def shortfall(rules: type[AnyGame], cards: Cards, seats: int, options: Any) -> int:
    """How many more cards of the game's kind a table of this size needs."""
    return max(0, rules.cards_needed(seats, options) - dealable_count(rules, cards))


def top_up_order(card: AnyCard) -> float:
    """A shuffle in which no card's place depends on which others there are."""
    return Dice(0, "top up", card.slug).random()


def topped_up(rules: type[AnyGame], cards: Cards, spare: Cards, seats: int, options: Any) -> Cards:
    """The deck, with as few of the spare cards as make it large enough, or all that there are."""
    # By title, since a teacher's own card can be about a woman whom the library has too.
    held = {card.title for card in cards.values()}
    candidates = [d for d, c in spare.items() if c.kind == rules.card_kind and c.title not in held]
    unused = iter(sorted(candidates, key=lambda digest: top_up_order(spare[digest])))
    deck = dict(cards)
    while extra := list(islice(unused, shortfall(rules, deck, seats, options))):
        deck.update((digest, spare[digest]) for digest in extra)
    return deck
