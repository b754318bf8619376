"""A deck with some of its numbers raised or lowered, and the list of what that changed. Every name stays in it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from burgernight.games.cards.deck.contents import MAX_CARDS, MIN_CARDS, NO_TRACK, TRACKS, Card, Deck, SpecialCard
from burgernight.lab.report.remedies import Setting
from burgernight.lab.tuning.shapes import DeckChange

# How far each setting is from where the designer left it.
Steps = Mapping[Setting, int]


class EditedDeck:
    def __init__(self, original: Deck, steps: Steps, most_cards: int = MAX_CARDS) -> None:
        self._original, self._most_cards = original, most_cards
        # By place: the original cards keep theirs, and copies come after them.
        self._cards = dict(enumerate(original.cards))
        for setting, step in sorted(steps.items()):
            if setting.part == "value":
                self._raise_value(setting, step)
        for setting, step in sorted(steps.items()):
            if setting.part == "supply":
                self._add_copies(step, setting.name)
        self._add_copies(steps.get(Setting("cards"), 0))
        self._take_out(-steps.get(Setting("cards"), 0))
        self._renumber(steps.get(Setting("tracks"), 0))
        specials = [
            SpecialCard(
                special.name,
                special.effect,
                special.amount + steps.get(Setting("amount", special.name), 0),
                special.copies + steps.get(Setting("copies", special.name), 0),
            )
            for special in original.specials
        ]
        self.deck = Deck(list(self._cards.values()), specials)

    def _raise_value(self, setting: Setting, step: int) -> None:
        """If an Order comes at several prices, the cheapest go up first."""
        places = [place for place, card in self._cards.items() if _order(card) == (setting.name, setting.recipe)]
        value = min(self._cards[place].value for place in places) + step
        for place in places:
            self._cards[place] = replace(self._cards[place], value=max(value, self._cards[place].value))

    def _plenty(self) -> dict[str, float]:
        """For each Ingredient, its share of the cards over its share of the recipes."""
        shown = Counter(card.ingredient for card in self._cards.values())
        asked = Counter(kind for card in self._cards.values() for kind in card.recipe)
        return {kind: count / shown.total() * asked.total() / max(asked[kind], 0.5) for kind, count in shown.items()}

    def _add_copies(self, count: int, ingredient: str = "") -> None:
        """Of cards that bring a wanted Ingredient and an easy Order, without letting one Order take over."""
        originals = [self._cards[place] for place in range(len(self._original.cards))]
        choices = [card for card in originals if ingredient in ("", card.ingredient)]
        for _ in range(min(count, self._most_cards - len(self._cards))):
            plenty, copies = self._plenty(), Counter(card.order for card in self._cards.values())
            usual = copies.total() / len(copies)
            costs = [
                4 * plenty[card.ingredient]
                + sum(0.4 / min(1, plenty[kind]) for kind in card.recipe)
                + copies[card.order] / usual
                for card in choices
            ]
            self._cards[len(self._cards)] = choices[costs.index(min(costs))]

    def _take_out(self, count: int) -> None:
        """Spare Ingredients and hard Orders first. Every Order keeps a card, and enough Ingredients to be filled."""
        most_needed = {
            kind: max(card.recipe.count(kind) for card in self._cards.values()) for kind in self._original.kinds
        }
        for _ in range(min(count, len(self._cards) - MIN_CARDS)):
            plenty, copies = self._plenty(), Counter(map(_order, self._cards.values()))
            shown, usual = Counter(card.ingredient for card in self._cards.values()), copies.total() / len(copies)
            gains = {
                place: 4 * plenty[card.ingredient] + 0.4 * len(card.recipe) + copies[_order(card)] / usual
                for place, card in self._cards.items()
                if copies[_order(card)] > 1 and shown[card.ingredient] > most_needed[card.ingredient] + 1
            }
            if gains:
                del self._cards[max(gains, key=gains.__getitem__)]

    def _renumber(self, count: int) -> None:
        """The poorest track gets a card with no number, or else one from the richest. New copies go first."""
        for _ in range(count):
            tracks = Counter(card.track for card in self._cards.values())
            by_share = sorted(range(1, TRACKS + 1), key=tracks.__getitem__)
            poorest, source = by_share[0], NO_TRACK if tracks[NO_TRACK] else by_share[-1]
            if source != NO_TRACK and tracks[source] - tracks[poorest] < 2:
                return
            has = Counter(card.ingredient for card in self._cards.values() if card.track == poorest)
            _, _, place = min(
                (self._is_original(place), has[card.ingredient], place)
                for place, card in self._cards.items()
                if card.track == source
            )
            self._cards[place] = replace(self._cards[place], track=poorest)

    def _is_original(self, place: int) -> bool:
        return place < len(self._original.cards)

    def changes(self) -> list[DeckChange]:
        return [*self._changed_cards(), *self._changed_copies(), *self._changed_specials()]

    def _changed_cards(self) -> Iterator[DeckChange]:
        kept = [(old, self._cards[place]) for place, old in enumerate(self._original.cards) if place in self._cards]
        values = Counter((old.order, old.value, new.value) for old, new in kept if old.value != new.value)
        for (name, before, after), cards in values.items():
            words = f"{name}: Value ${before} to ${after}, on {_cards(cards)}."
            yield DeckChange(
                column="Value", name=name, ingredient=None, before=before, after=after, cards=cards, text=words
            )
        tracks = Counter((old.order, old.ingredient, old.track, new.track) for old, new in kept)
        for (name, kind, before, after), cards in tracks.items():
            if before != after:
                words = f"{name} / {kind}: Track {before or 'none'} to {after}, on {_cards(cards)}."
                yield DeckChange(
                    column="Track", name=name, ingredient=kind, before=before, after=after, cards=cards, text=words
                )

    def _changed_copies(self) -> Iterator[DeckChange]:
        old = dict(enumerate(self._original.cards))
        for (name, kind), before in Counter((card.order, card.ingredient) for card in old.values()).items():
            for verb, sign, here, there in (("add", 1, self._cards, old), ("take out", -1, old, self._cards)):
                tracks = sorted(
                    card.track
                    for place, card in here.items()
                    if place not in there and (card.order, card.ingredient) == (name, kind)
                )
                if cards := len(tracks):
                    after = before + sign * cards
                    parts = (f"{_cards(count)} with Track {n or 'none'}" for n, count in Counter(tracks).items())
                    words = f"{name} / {kind}: {verb} {', '.join(parts)}."
                    yield DeckChange(
                        column="Copies", name=name, ingredient=kind, before=before, after=after, cards=cards, text=words
                    )
                    before = after

    def _changed_specials(self) -> Iterator[DeckChange]:
        for old, new in zip(self._original.specials, self.deck.specials, strict=True):
            if (before := old.amount) != (after := new.amount):
                cards, words = min(old.copies, new.copies), f"{old.name}: Amount {before} to {after}."
                yield DeckChange(
                    column="Amount", name=old.name, ingredient=None, before=before, after=after, cards=cards, text=words
                )
            if (before := old.copies) != (after := new.copies):
                cards, words = abs(after - before), f"{old.name}: Copies {before} to {after}."
                yield DeckChange(
                    column="Copies", name=old.name, ingredient=None, before=before, after=after, cards=cards, text=words
                )


def _order(card: Card) -> tuple[str, tuple[str, ...]]:
    return card.order, tuple(sorted(card.recipe))


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"
