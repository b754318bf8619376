"""A new effect is one definition: the deck, the rules, the bots, the coach, the encoding and the terminal follow it."""

import pytest

from burgernight.core.encoding import Cells
from burgernight.core.errors import BadInput
from burgernight.core.loop import play_checked
from burgernight.core.rng import Rng
from burgernight.core.text import catalogue
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.games.cards.rules import events
from burgernight.games.cards.rules.effects import EFFECTS, Effect
from burgernight.games.cards.rules.steps import PickOrder


class PickToSendAway(PickOrder):
    name = "send_away"
    prompt = "Which customer leaves?"

    def spaces(self, table, hand):
        return table.unclaimed()

    def pick(self, position, space):
        table = position.table
        table.discarded += 1
        events.WALKED_OUT.note(position, seat=table.seat, card=table.lift(space), space=space)
        table.must_reserve = table.must_reserve and bool(table.unclaimed())


class SendAway(Effect):
    name = "send-away"
    has_amount = False
    asks = (PickToSendAway,)

    def why_not(self, table, hand):
        return None if table.unclaimed() else "no_free_order"

    def once(self, position):
        position.table.agenda.add(PickToSendAway())


def set_up(amount=1):
    specials = [{"name": "Closing Time", "effect": "send-away", "amount": amount, "copies": 12}]
    return CARDS.setup(2, deck={"cards": bundled_deck().to_json()["cards"][:30], "specials": specials})


@pytest.fixture(autouse=True)
def defined(monkeypatch):
    monkeypatch.setitem(EFFECTS, SendAway.name, SendAway())


@pytest.fixture
def state():
    state = set_up().start()
    state.settle(Rng(0))
    return state


def play(state, *moves):
    for move in moves:
        state.push(state.read_move(move))


def test_a_deck_keeps_to_its_limit():
    with pytest.raises(BadInput):
        set_up(amount=2)


def test_it_is_played_aimed_noted_and_discarded(state):
    play(state, "reserve 1.1", "play closing-time")
    assert [state.action_text(action) for action in state.legal_actions()] == ["pick 2.1", "pick 3.1", "pick 4.1"]
    state.notes = []
    play(state, "pick 3.1")
    assert [state.describe(note, None)["key"] for note in state.notes] == ["cards.walked_out"]
    seen = state.view(0).to_json()
    assert ([order["track"] for order in seen["orders"]], seen["used_specials"]) == ([1, 2, 4], 1)


def test_it_says_why_it_cannot_be_played(state):
    play(state, "reserve 1.1", "play closing-time", "pick 2.1", "play closing-time", "pick 3.1", "move 1.1")
    action = state.read_move("play closing-time")
    play(state, "reserve 4.1")
    assert action not in state.legal_actions()
    assert state.objection(action) == {"key": "cards.why.no_free_order"}


def test_its_decision_is_shown_and_encoded(state):
    play(state, "play closing-time")
    view, encoding = state.view(0), CARDS.encoding(state)
    assert (view.to_json()["task"], view.to_json()["picking"]) == ("send_away", "order")
    assert CARDS.display().prompt(view) == "Which customer leaves?"
    row = Cells(encoding.size)
    encoding.write(view, row)
    [task] = [field.cells for field in encoding.fields if field.name == "task"]
    assert [row[cell] for cell in range(task.start, task.stop)] == [0] * 16 + [1]


def test_the_coach_has_words_for_it(state):
    play(state, "play closing-time")
    hint = CARDS.coach().hint(state.view(0))
    assert hint["action"].startswith("pick ")
    assert {hint["words"]["key"], hint["why"]["key"]} <= catalogue().keys()


def test_bots_play_it_and_games_end(state):
    assert play_checked(state.copy(), Rng(1), 2000) == ""
    bot, luck, moves = CARDS.bot("normal", Rng(0)), Rng(0), []
    while not state.over:
        moves.append(state.action_text(bot.choose(state.view(state.actor))))
        play(state, moves[-1])
        state.settle(luck)
    assert "play closing-time" in moves
