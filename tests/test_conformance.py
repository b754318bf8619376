"""The conformance suite, on every game in the registry. CONFORMANCE_GAMES=50 plays more games of each kind."""

import os
from dataclasses import replace
from functools import lru_cache

import pytest

from burgernight.core.encoding import Cells
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE
from burgernight.games import GAMES
from burgernight.games.cards.deck.contents import EFFECT_NAMES, EFFECTS_WITHOUT_AMOUNT
from burgernight.games.cards.game import bundled_deck
from tests.conformance import CHECKS, MAX_STEPS, Playthrough, Subject, random_rules

GAMES_OF_EACH_KIND = int(os.environ.get("CONFORMANCE_GAMES", "1"))


def count_dice(state):
    view = state.view(None).to_json()
    closed = sum(len(fillings) + 2 for fillings in view["closed"])
    in_open = 0 if view["open"] is None else len(view["open"]) + 1
    in_hand = len(view["choice"]["faces"]) if view["choice"] else 0
    assert closed + in_open + in_hand + len(view["waste"]) + view["unused"] == 15
    assert view["unused"] >= (3 if state.actor == CHANCE else 0)
    assert view["points"] == view["noted"] + closed
    scored = [
        total - start for total, start in zip(view["totals"], state.rules.starting_totals(state.seats), strict=True)
    ]
    assert scored == [sum(line[1] for line in view["sheet"] if line[0] == seat) for seat in range(state.seats)]


def count_cards(state):
    if state.actor == CHANCE:
        return
    view, deck = state.view(None).to_json(), state.table.deck
    held = sum(len(player["ingredients"]) for player in view["players"])
    assert sum(pile["size"] for pile in view["piles"]) + len(view["orders"]) + held + view["discarded"] == len(
        deck.cards
    )
    out = sum(player["specials"] for player in view["players"]) + len(view["in_play"])
    assert out + view["special_deck"] + view["used_specials"] == sum(special.copies for special in deck.specials)


def shuffle_specials(state, seat, rng):
    twin = state.copy()
    hidden = [twin.special_deck] + [hand for owner, hand in enumerate(twin.hands) if owner != seat]
    pool = [special for place in hidden for special, count in enumerate(place) for _ in range(count)]
    for place in hidden:
        dealt = [pool.pop(rng.below(len(pool))) for _ in range(sum(place))]
        place[:] = [dealt.count(special) for special in range(len(place))]
    return twin


def strong_specials():
    """Few enough that their deck runs out, with amounts above 1, and two different sauces."""
    amounts = [(effect, 1 if effect in EFFECTS_WITHOUT_AMOUNT else 2) for effect in EFFECT_NAMES]
    amounts += [("substitute", 1), ("substitute", 3)]
    return [{"name": f"{effect} ×{n}", "effect": effect, "amount": n, "copies": 1} for effect, n in amounts]


DICE = Subject(GAMES["dice"], count_dice)
CARDS = Subject(GAMES["cards"], count_cards, shuffle_specials)
ALL_CARDS = bundled_deck().to_json()["cards"]
SUBJECTS = {
    "dice": DICE,
    "cards": CARDS,
    "dice-house-rules": replace(
        DICE, rules={"target": 20, "bust_at": 6, "final_round": "others", "noted_points": "safe"}
    ),
    "cards-strong-specials": replace(
        CARDS, rules={"dollars": "open"}, deck={"cards": ALL_CARDS[:45], "specials": strong_specials()}
    ),
    "cards-smallest-deck": replace(CARDS, deck={"cards": ALL_CARDS[:20], "specials": []}),
}
TABLES = [(name, seats) for name, subject in SUBJECTS.items() for seats in subject.game.seats]


@lru_cache(maxsize=GAMES_OF_EACH_KIND)
def playthrough(name, seats, number):
    return Playthrough(SUBJECTS[name], seats, f"{name} {seats} {number}")


def test_every_game_in_the_registry_takes_part():
    assert set(GAMES) <= set(SUBJECTS)


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_conformance(name, seats, check):
    for number in range(GAMES_OF_EACH_KIND):
        check(playthrough(name, seats, number))


@pytest.mark.parametrize("number", range(len(CHECKS) * GAMES_OF_EACH_KIND))
@pytest.mark.parametrize("name", ["dice", "cards"])
def test_conformance_under_random_house_rules(name, number):
    """Each combination meets one of the checks. The dice bots get rules that are solved for other tests too."""
    subject, rng = SUBJECTS[name], Rng(f"{name} {number}")
    if name == "cards":
        subject = replace(subject, deck={"cards": ALL_CARDS[:20], "specials": strong_specials()})
    seats, check = rng.pick(list(subject.game.seats)), CHECKS[number % len(CHECKS)]
    solved = SUBJECTS["dice-house-rules"].rules if name == "dice" and "bot" in check.__name__ else {}
    check(Playthrough(replace(subject, rules=random_rules(subject.game, seats, rng, solved)), seats, number))


@pytest.mark.parametrize("name", ["dice", "cards", "cards-strong-specials", "cards-smallest-deck"])
def test_every_game_ends_under_random_house_rules(name):
    """Every other game is by bots, who get further than chance does, and so nearer to the bounds of an observation."""
    game, rng = SUBJECTS[name].game, Rng(name)
    for number in range(30 * GAMES_OF_EACH_KIND):
        seats = rng.pick(list(game.seats))
        setup = game.setup(seats, random_rules(game, seats, rng), SUBJECTS[name].deck)
        state, bot = setup.start(), game.bot("normal" if number % 2 else "random", rng)
        encoding = game.encoding(state)
        assert play_out(state, [bot] * seats, rng) < MAX_STEPS * setup.rules.get("deck_copies", 1), setup.rules
        assert (state.over, state.fault()) == (True, ""), setup.rules
        row = Cells(encoding.size)
        encoding.write(state.view(0), row)
        for each in encoding.fields:
            assert all(each.low <= row[at] <= each.high for at in range(encoding.size)[each.cells]), setup.rules
