"""The rules' notes as events. Each kind lists what it tells, and only its owner is told which Special was drawn."""

from burgernight.core.shapes import Phrase
from burgernight.core.state import Note
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.rules.actions import ROWS
from burgernight.games.cards.rules.notation import space_text


def describe(deck: Deck, note: Note, reader: int | None) -> Phrase:
    key, seat, a, b, c = note
    if key == "cards.special":
        if reader != seat:
            return phrase(key, seat=seat)
        return phrase("cards.special.yours", seat=seat, special=deck.specials[a].name)
    if key == "cards.played":
        special = deck.specials[a]
        return phrase(key, seat=seat, special=special.name, effect=special.effect, amount=special.amount)
    if key in ("cards.order", "cards.reserved", "cards.moved", "cards.walked_out", "cards.fined", "cards.fulfilled"):
        event = phrase(key, seat=seat, card=a + 1, order=deck.cards[a].order, space=space_text(b))
        event.update(track=b // ROWS + 1, row=b % ROWS + 1)
        return {**event, "count": c} if key == "cards.fulfilled" else event
    if key == "cards.dealt":
        return phrase(key, seat=seat, ingredient=deck.kinds[a])
    if key == "cards.drew":
        return phrase(key, seat=seat, ingredient=deck.kinds[a], pile=b + 1)
    if key in ("cards.gave", "cards.stole", "cards.binned"):
        return phrase(key, seat=seat, ingredient=deck.kinds[a], other=b)
    if key == "cards.stood_in":
        return phrase(key, seat=seat, ingredient=deck.kinds[a], special=deck.specials[b].name)
    if key == "cards.laying":
        return phrase(key, seat=seat, pile=a + 1, track=b // ROWS + 1)
    if key == "cards.last_round":
        return phrase(key, seat=seat, pile=a + 1)
    if key == "cards.swapped_orders":
        return phrase(key, seat=seat, orders=[deck.cards[a].order, deck.cards[b].order])
    if key == "cards.swapped_tokens":
        return phrase(key, seat=seat, orders=[deck.cards[a].order, deck.cards[b].order], other=c)
    if key.startswith("cards.tip."):
        return phrase(key, seat=seat, count=a)
    return phrase(key, seat=seat)
