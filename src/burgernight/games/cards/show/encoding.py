"""A View of Big Fat Burger as numbers. docs/environments.md describes each field."""

from bisect import bisect_right
from typing import Final

from mypy_extensions import i64

from burgernight.core.bitsets import EMPTY, BitSet, has, lowest, without_lowest
from burgernight.core.encoding import SMALL, Cells, Encoding, place_of
from burgernight.core.rng import Rng
from burgernight.core.state import NOBODY, GameState, SeatView
from burgernight.games.cards.deck.contents import MAX_AMOUNT, MAX_RECIPE
from burgernight.games.cards.rules.agenda import AgendaStep
from burgernight.games.cards.rules.effects import EFFECTS
from burgernight.games.cards.rules.house_rules import ACTIONS_A_TURN, DOLLARS_FOR_A_MISSING_SPECIAL
from burgernight.games.cards.rules.mat import SPACES, TRACKS
from burgernight.games.cards.rules.pieces import NO_TRACK, PILES, Deck
from burgernight.games.cards.rules.piles import DrawFromSamePile
from burgernight.games.cards.rules.redealing import redeal
from burgernight.games.cards.rules.specials import DealSpecial
from burgernight.games.cards.rules.state import CardsSeatView, CardsState
from burgernight.games.cards.rules.steps import Decision
from burgernight.games.cards.rules.tabletop import DRAWING, DRAWING_A_SPECIAL, FULFILLING, NONE, Tabletop

# Trained agents rely on this order. A decision that is not here gets a further cell, only with a deck that can ask it.
_RELEASED_DECISIONS: Final = (
    *("main", "serve", "draw", "lay", "refill", "tip", "give", "pick_dish"),
    *("stand_in", "steal", "discard", "hurry", "first_order", "second_order", "own_token", "other_token"),
)
_TURN_ACTIONS: Final[list[i64]] = [DRAWING, FULFILLING, DRAWING_A_SPECIAL]
# In place of a card, where Specials have changed its recipe.
_ALTERED: Final = -2


class _Shown:
    """What a row's kept cells show. At first they are zeros."""

    def __init__(self) -> None:
        self.unseen_count: i64 = 0
        self.stocked: BitSet = EMPTY
        self.tops = [NONE] * PILES
        self.orders = [NONE] * SPACES


class CardsEncoding(Encoding):
    def __init__(self, start: CardsState) -> None:
        deck, rules, seats = start.table.deck, start.table.rules, start.seats
        cards, kinds, specials = len(deck.cards), len(deck.kinds), len(deck.specials)
        super().__init__(max(cards, specials), has_secrets=True)
        self._kinds: i64 = kinds
        self._no_recipe = [0] * kinds
        self._face_ends: list[i64] = [bisect_right(deck.face_kind, kind) for kind in range(kinds)]
        self._decisions = _decision_cells(deck)
        self._cells_by_class: dict[type, int] = {}
        copies = [special.copies for special in deck.specials]
        most_copies, supply = max([1, *copies]), max(deck.supply)
        bonuses = sum([EFFECTS[card.effect].extra_dollars(card.amount) * card.copies for card in deck.specials])
        best_tip = max([tip.dollars + tip.specials * DOLLARS_FOR_A_MISSING_SPECIAL for tip in rules.tips])
        earnings = sum([card.value + bonuses + best_tip for card in deck.cards])

        self._seat = self.add("seat", [seats])
        self._active = self.add("active", [seats])
        self._dollars = self.add("dollars", [seats], max(rules.starting_dollars(seats)) + earnings, -cards * rules.fine)
        self._ingredients = self.add("ingredients", [seats, kinds], supply)
        self._tokens = self.add("free_tokens", [seats], rules.tokens)
        self._hand_sizes = self.add("hand_sizes", [seats], sum(copies))

        self._hand = self.add("hand", [specials], most_copies)
        self._in_play = self.add("in_play", [specials], most_copies)
        self._used = self.add("used_specials", [specials], most_copies)
        self._special_deck = self.add("special_deck", [1], sum(copies))

        self._pile_sizes = self.add("pile_sizes", [PILES], cards)
        self._top_kinds = self.add("top_kinds", [PILES, kinds])
        self._top_tracks = self.add("top_tracks", [PILES, TRACKS])
        self._unseen = self.add("unseen", [kinds], supply)

        self._recipes = self.add("recipes", [SPACES, kinds], MAX_RECIPE)
        self._values = self.add("values", [SPACES], max([card.value for card in deck.cards]))
        self._lacking = self.add("lacking", [SPACES], MAX_RECIPE)
        self._owners = self.add("owners", [SPACES, seats])
        self._new = self.add("new_orders", [SPACES])
        self._focus = self.add("focus", [SPACES])

        self._task = self.add("task", [len(self._decisions)])
        self._due = self.add("due", [len(self._decisions)], cards)
        self._stand_ins = self.add("stand_ins", [1], MAX_AMOUNT)
        self._taken = self.add("actions_taken", [len(_TURN_ACTIONS)])
        self._left = self.add("actions_left", [1], ACTIONS_A_TURN)
        self._must_reserve = self.add("must_reserve", [1])
        self._reserved_old = self.add("reserved_old_order", [1])
        self._last_round = self.add("last_round", [1])
        self._same_pile: i64 = self.add("same_pile", [PILES]) if rules.one_pile else NONE
        self._keeps = max(supply, cards // PILES + 1) < SMALL
        if self._keeps:
            self.kept = slice(self._pile_sizes, self._lacking)

    def write(self, view: SeatView, row: Cells) -> None:
        assert isinstance(view, CardsSeatView) and view.seat is not None
        self._write(view.table, view.seat, view.hand, view.actor == NOBODY, row)

    def write_seen(self, state: GameState, seat: i64, row: Cells) -> None:
        assert isinstance(state, CardsState)
        self._write(state.table, seat, state.hands[seat], state.actor == NOBODY, row)

    def _write(self, table: Tabletop, own: i64, hand: list[i64], over: bool, row: Cells) -> None:
        """It is handed only what a View holds."""
        self._write_players(table, own, row)
        _write_counts(hand, row, self._hand)
        _write_counts(table.used_specials, row, self._used)
        for special in table.in_play:
            row[self._in_play + special] += 1
        row[self._special_deck] = table.special_deck_size
        self._update_kept(table, row)
        self._write_mat(table, own, row)
        if table.last_round:
            row.flag(self._last_round)
        if not over:
            row.flag(self._active + place_of(table.seat, own, table.seats))
            self._write_turn(table, row)

    def _write_players(self, table: Tabletop, own: i64, row: Cells) -> None:
        row.flag(self._seat + own)
        for seat, held in enumerate(table.ingredients):
            place = place_of(seat, own, table.seats)
            row[self._dollars + place] = table.dollars[seat]
            row[self._tokens + place] = table.free_tokens[seat]
            row[self._hand_sizes + place] = table.hand_sizes[seat]
            _write_counts(held, row, self._ingredients + place * self._kinds)

    def _update_kept(self, table: Tabletop, row: Cells) -> None:
        shown = row.notes
        if not isinstance(shown, _Shown):
            shown = _Shown()
            if self._keeps:
                row.notes = shown
        # Taking a card either uncovers another or empties its pile.
        if table.unseen_count != shown.unseen_count or table.stocked != shown.stocked:
            self._write_piles(table, shown.tops, row)
            self._write_unseen(table.unseen_faces, row)
            shown.unseen_count, shown.stocked = table.unseen_count, table.stocked
        if table.orders != shown.orders:
            for space, card in enumerate(table.orders):
                if card != shown.orders[space]:
                    self._write_order(table, space, row)
                    shown.orders[space] = card
        if table.serving != NONE:
            self._write_order(table, table.serving, row)
            shown.orders[table.serving] = _ALTERED

    def _write_piles(self, table: Tabletop, shown_tops: list[int], row: Cells) -> None:
        for pile, top in enumerate(table.tops):
            row[self._pile_sizes + pile] = table.piles[pile]
            if top != shown_tops[pile]:
                self._write_top(table.deck, pile, shown_tops[pile], 0, row)
                self._write_top(table.deck, pile, top, 1, row)
                shown_tops[pile] = top

    def _write_top(self, deck: Deck, pile: i64, face: i64, flag: i64, row: Cells) -> None:
        if face != NONE:
            row[self._top_kinds + pile * self._kinds + deck.face_kind[face]] = flag
            if (track := deck.face_track[face]) != NO_TRACK:
                row[self._top_tracks + pile * TRACKS + track - 1] = flag

    def _write_order(self, table: Tabletop, space: i64, row: Cells) -> None:
        card, small, start = table.orders[space], row.small, row.start + self._recipes + space * self._kinds
        row[self._values + space] = 0 if card == NONE else table.deck.values[card]
        for kind, count in enumerate(self._no_recipe if card == NONE else table.still_needs(space)):
            small[start + kind] = count

    def _write_unseen(self, faces: list[i64], row: Cells) -> None:
        """The faces of a kind lie together."""
        face: i64 = 0
        for kind, end in enumerate(self._face_ends):
            unseen: i64 = 0
            while face < end:
                unseen += faces[face]
                face += 1
            row[self._unseen + kind] = unseen

    def _write_mat(self, table: Tabletop, own: i64, row: Cells) -> None:
        table.write_lacking(own, row.small, row.start + self._lacking)
        spaces = table.claimed
        while spaces:
            space, spaces = lowest(spaces), without_lowest(spaces)
            row.flag(self._owners + space * table.seats + place_of(table.owners[space], own, table.seats))
        for card in table.new_orders:
            if (space := table.space_of(card)) != NONE:
                row.flag(self._new + space)

    def _cell_of(self, step: AgendaStep) -> i64:
        """Its place among the decisions, or NONE. Compiled, a class is quicker to look up than a name."""
        cell = self._cells_by_class.get(type(step))
        if cell is None:
            cell = self._cells_by_class[type(step)] = self._decisions[step.name] if isinstance(step, Decision) else NONE
        return cell

    def _write_turn(self, table: Tabletop, row: Cells) -> None:
        step = table.step
        focus = table.serving
        present = self._cell_of(step)
        if isinstance(step, Decision):
            row.flag(self._task + present)
            if stand_ins := step.stand_ins():
                row[self._stand_ins] = stand_ins
            focus = focus if step.focus() == NONE else step.focus()
        if focus != NONE:
            row.flag(self._focus + focus)
        if table.agenda.has_waiting():
            for later in table.agenda.waiting():
                if (cell := present if later is step else self._cell_of(later)) != NONE:
                    row[self._due + cell] += 1
        for index, action in enumerate(_TURN_ACTIONS):
            if has(table.actions_taken, action):
                row.flag(self._taken + index)
        row[self._left] = table.actions_left
        if table.must_reserve:
            row.flag(self._must_reserve)
        if table.reserved_old_order:
            row.flag(self._reserved_old)
        if self._same_pile != NONE:
            for due in [step, *table.agenda.waiting()]:
                if isinstance(due, DrawFromSamePile):
                    row.flag(self._same_pile + due.pile)

    def only_witness(self, state: GameState) -> int | None:
        assert isinstance(state, CardsState)
        step = state.table.step
        return step.seat if isinstance(step, DealSpecial) else None

    def redeal(self, start: GameState, moves: list[int], seat: int, rng: Rng) -> list[int]:
        assert isinstance(start, CardsState)
        return redeal(start, moves, seat, rng)


def _decision_cells(deck: Deck) -> dict[str, int]:
    names: list[str] = list(_RELEASED_DECISIONS)
    for card in deck.specials:
        names += [decision.name for decision in EFFECTS[card.effect].asks if decision.name not in names]
    return {name: cell for cell, name in enumerate(names)}


def _write_counts(counts: list[i64], row: Cells, start: i64) -> None:
    """Most of a row is written here, so this goes straight to the bytes."""
    small, at = row.small, row.start + start
    for count in counts:
        if count >= SMALL:
            row[at - row.start] = count
        elif count:
            small[at] = count
        at += 1
