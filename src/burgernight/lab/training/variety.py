"""The tables that the network learns at: half are the game as it comes, and the others vary its deck or rules."""

from dataclasses import replace
from typing import Final

from burgernight.core.game import Setup
from burgernight.core.rng import Rng, index_of_ticket
from burgernight.games.cards.deck.contents import EFFECTS_WITHOUT_AMOUNT, TRACKS, Card, Deck, SpecialCard
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.games.cards.rules.house_rules import HOUSE_RULES

# A longer game costs more to play, and teaches nothing that a shorter one does not.
_FIXED_RULES: Final = ("dollars", "deck_copies")


def some_setup(seats: int, rng: Rng) -> Setup:
    if rng.below(2):
        return CARDS.setup(seats)
    sort = rng.below(3)
    rules = _some_rules(rng) if sort != 0 else {}
    return CARDS.setup(seats, rules, dict(some_deck(rng).to_json()) if sort != 1 else None)


def _some_rules(rng: Rng) -> dict[str, object]:
    changed = [rule for rule in HOUSE_RULES if rule.name not in _FIXED_RULES and rng.below(5) < 2]
    return {rule.name: rule.allowed[rng.below(len(rule.allowed))] for rule in changed}


def some_deck(rng: Rng) -> Deck:
    plenty = [2 + rng.below(4) for _ in range(4 + rng.below(6))]
    kinds = [f"kind {index_of_ticket(plenty, rng.below(sum(plenty)))}" for _ in range(60 + rng.below(50))]
    shortest, price, untracked = 1 + rng.below(2), 1 + rng.below(4) / 2, rng.below(2) * rng.below(4)
    lengths = 3 + rng.below(2)
    cards = []
    for kind in kinds:
        recipe = [kinds[rng.below(len(kinds))] for _ in range(shortest + rng.below(lengths))]
        track = max(0, 1 + rng.below(TRACKS + untracked) - untracked)
        cards.append(Card(kind, track, "Order", recipe, round(price * len(recipe)) + rng.below(3)))
    return Deck(cards, [_changed(special, rng) for special in bundled_deck().specials if rng.below(6)])


def _changed(special: SpecialCard, rng: Rng) -> SpecialCard:
    amount = 1 if special.effect in EFFECTS_WITHOUT_AMOUNT else rng.pick([1, 1, 2])
    return replace(special, amount=amount, copies=1 + rng.below(4))
