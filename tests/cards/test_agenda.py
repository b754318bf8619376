"""The order in which steps fall due, and the set of legal actions."""

from burgernight.core.rng import Rng
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.agenda import Agenda, AgendaStep


def test_what_a_step_adds_comes_in_reading_order_before_all_that_was_waiting():
    first, last, inner, later_inner = (AgendaStep() for _ in range(4))
    agenda = Agenda([])
    agenda.add(first)
    agenda.add(last)
    assert agenda.take_next() is first
    agenda.add(inner)
    agenda.add(later_inner)
    assert list(iter(agenda.take_next, None)) == [inner, later_inner, last]


def test_a_set_of_actions_holds_any_run_of_them():
    for first in range(a.ACTION_COUNT - 31):
        legal = a.ActionSet()
        legal.add(first, 1 << 31 | 0b101)
        assert legal.listed() == [first, first + 2, first + 31]
        assert legal.pick(Rng(first)) == Rng(first).pick(legal.listed())
