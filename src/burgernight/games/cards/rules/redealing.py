"""Dealing again, all through a game, the Specials that one seat has not seen.

`View.sample` fits the table as it is now. This fits the whole past too: whoever played a Special had drawn it by then,
and each draw came from the deck as it was at the time, between two reshuffles. The unseen cards of each such deck are
shuffled, and then swapped in pairs: first until every move of the game is legal again, and then at random among the
legal deals. That is a Metropolis walk, which tends to chance's own odds. It never starts from the true deal.
"""

from typing import Final

from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE
from burgernight.games.cards.rules import flow
from burgernight.games.cards.rules.actions import PLAY, verb_and_target
from burgernight.games.cards.rules.specials import DealSpecial
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

_SWAPS_A_CARD: Final = 30
# While the deal is illegal, one in this many swaps that add a fault stands, so that the walk leaves dead ends.
_SETBACK_ODDS: Final = 100


class _Place:
    """A place in a shuffled deck, and the Special that lies there for now."""

    def __init__(self, special: int) -> None:
        self.special = special
        self.deck: list[_Place] = []
        self.holder: _Rival | None = None
        self.move = NONE  # the number of the move that drew it


class _Deed:
    """Something that a rival did with their hand."""

    def __init__(self, drawn: _Place | None, action: int = NONE, table: Tabletop | None = None) -> None:
        self.drawn = drawn
        self.action = action
        self.table = table  # kept only where the action needs Specials that it does not show
        self.illegal = False


class _Rival:
    def __init__(self, kinds: int) -> None:
        self.kinds = kinds
        self.deeds: list[_Deed] = []
        self.faults = 0

    def saw(self, table: Tabletop, action: int) -> None:
        shown = [0] * self.kinds
        if (played := _special_played(action)) != NONE:
            shown[played] = 1
        if action not in flow.legal_actions(table, shown).listed():
            self.deeds.append(_Deed(None, action, table.copy()))
        elif played != NONE:
            self.deeds.append(_Deed(None, action))

    def count_faults(self) -> int:
        """How many of their actions the present deal makes illegal."""
        hand, faults = [0] * self.kinds, 0
        for deed in self.deeds:
            deed.illegal = False
            if deed.drawn is not None:
                hand[deed.drawn.special] += 1
                continue
            if deed.table is not None:
                deed.illegal = deed.action not in flow.legal_actions(deed.table, hand).listed()
            if (played := _special_played(deed.action)) != NONE:
                if hand[played]:
                    hand[played] -= 1
                else:
                    deed.illegal = True
            faults += 1 if deed.illegal else 0
        return faults

    def suspect(self, rng: Rng) -> _Place:
        """A card that they drew before one of their illegal actions, most often shortly before."""
        self.count_faults()
        fault = rng.pick([number for number, deed in enumerate(self.deeds) if deed.illegal])
        earlier = [deed.drawn for deed in self.deeds[:fault] if deed.drawn is not None]
        return earlier[-1 - rng.below(1 + rng.below(1 + rng.below(len(earlier))))]


def _special_played(action: int) -> int:
    verb, target = verb_and_target(action)
    return target if verb == PLAY else NONE


def redeal(start: CardsState, moves: list[int], seat: int, rng: Rng) -> list[int]:
    rivals = [_Rival(len(start.special_deck)) for _ in range(start.seats)]
    decks = _unseen_decks(start.copy(), moves, seat, rivals)
    for deck in decks:
        _shuffle(deck, rng)
    for rival in rivals:
        rival.faults = rival.count_faults()
    while faulty := [rival for rival in rivals if rival.faults]:
        _try_swap(faulty[rng.below(len(faulty))].suspect(rng), False, rng)
    drawn = [card for deck in decks for card in deck if card.holder is not None]
    for _ in range(_SWAPS_A_CARD * len(drawn)):
        _try_swap(drawn[rng.below(len(drawn))], True, rng)
    dealt = moves.copy()
    for card in drawn:
        dealt[card.move] = card.special
    return dealt


def _unseen_decks(state: CardsState, moves: list[int], seat: int, rivals: list[_Rival]) -> list[list[_Place]]:
    """Each deck that was drawn from, less the seat's own draws. On the way, note what each rival did."""
    table = state.table
    decks: list[list[_Place]] = []
    draws: list[_Place] = []
    for number, move in enumerate(moves):
        step = table.step
        if isinstance(step, DealSpecial):
            card = _Place(move)
            if step.seat != seat:
                card.holder, card.move = rivals[step.seat], number
                rivals[step.seat].deeds.append(_Deed(card))
                draws.append(card)
            if table.special_deck_size == 1:
                decks.append(draws)
                draws = []
        elif state.actor != CHANCE and state.actor != seat:
            rivals[state.actor].saw(table, move)
        state.push(move)
    if draws:
        decks.append(draws + [_Place(kind) for kind, count in enumerate(state.special_deck) for _ in range(count)])
    return decks


def _shuffle(deck: list[_Place], rng: Rng) -> None:
    # Sorting first forgets where the cards really were.
    specials = sorted([card.special for card in deck])
    for card in deck:
        card.special = specials.pop(rng.below(len(specials)))
        card.deck = deck


def _try_swap(one: _Place, stay_legal: bool, rng: Rng) -> None:
    other = one.deck[rng.below(len(one.deck))]
    if one.special == other.special:
        return
    one.special, other.special = other.special, one.special
    first, second = one.holder, None if other.holder is one.holder else other.holder
    assert first is not None
    first_faults, second_faults = first.count_faults(), second.count_faults() if second else 0
    added = first_faults - first.faults + (second_faults - second.faults if second else 0)
    if added > 0 and (stay_legal or rng.below(_SETBACK_ODDS)):
        one.special, other.special = other.special, one.special
        return
    first.faults = first_faults
    if second:
        second.faults = second_faults
