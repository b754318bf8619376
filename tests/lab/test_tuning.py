"""The search on decks whose faults are known, and the edits that it is made of."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burgernight.games.cards.deck.sheets import fingerprint, read_sheet, write_csv
from burgernight.lab.executors import open_executor
from burgernight.lab.report.remedies import Setting
from burgernight.lab.tuning.editing import EditedDeck
from burgernight.lab.tuning.measuring import Budget
from burgernight.lab.tuning.search import DeckSearch
from tests.lab.decks import TRACK, deck_of, rows

DECK = deck_of(rows())
NO_TRACKS = deck_of([rows()[0], *([*row[:TRACK], "", *row[TRACK + 1 :]] for row in rows()[1:])])


def tuned(deck, games, keep):
    search = DeckSearch(deck, [5], "normal", 1, {}, keep, Budget(games=games))
    with open_executor(1, None, print) as executor:
        search.run(executor, lambda *_: None)
    return search.summary()


def test_a_deck_without_track_numbers_gets_them_and_what_is_kept_still_misses():
    summary = tuned(NO_TRACKS, 150, keep=["copies", "values", "amounts"])
    assert {change["column"] for change in summary["changes"]} == {"Track"}
    assert {"idle", "filled"} <= set(summary["missed_before"])
    assert "filled" in summary["missed_after"] and "idle" not in summary["missed_after"]
    assert summary["checked"] and 40 <= summary["check_games"] < summary["games"] <= 150


def test_more_copies_mend_a_game_that_is_too_short():
    summary = tuned(DECK, 100, keep=[])
    assert "filled" in set(summary["missed_before"]) - set(summary["missed_after"])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    deck=st.sampled_from([DECK, NO_TRACKS]),
    steps=st.fixed_dictionaries(
        {
            Setting("tracks"): st.integers(0, 60),
            Setting("cards"): st.integers(-30, 30),
            Setting("supply", "bacon"): st.integers(0, 5),
            Setting("value", "Plain", ("cheese", "patty")): st.integers(0, 5),
            Setting("copies", "Tip"): st.integers(0, 2),
            Setting("amount", "Tip"): st.integers(0, 2),
        }
    ),
)
def test_an_edited_deck_is_playable_keeps_its_recipes_and_lists_every_change(deck, steps):
    edited = EditedDeck(deck, steps)
    new, changes = edited.deck, edited.changes()
    assert fingerprint(read_sheet(write_csv(new))) == fingerprint(new)
    assert {(card.order, *card.recipe) for card in new.cards} == {(card.order, *card.recipe) for card in deck.cards}
    assert new.kinds == deck.kinds
    copies = Counter((card.order, card.ingredient) for card in deck.cards) + Counter(
        {(special.name, None): special.copies for special in deck.specials}
    )
    for change in changes:
        if change["column"] == "Copies":
            assert copies[change["name"], change["ingredient"]] == change["before"]
            copies[change["name"], change["ingredient"]] = change["after"]
    assert +copies == Counter((card.order, card.ingredient) for card in new.cards) + Counter(
        {(special.name, None): special.copies for special in new.specials}
    )
    assert bool(changes) == (fingerprint(new) != fingerprint(deck))


@pytest.mark.parametrize(("count", "tracks"), [(6, [2, 2, 1, 1]), (99, [10, 10, 10, 10])])
def test_track_numbers_are_spread_evenly(count, tracks):
    edited = EditedDeck(NO_TRACKS, {Setting("tracks"): count})
    assert [sum(card.track == track for card in edited.deck.cards) for track in (1, 2, 3, 4)] == tracks
    assert sum(change["cards"] for change in edited.changes()) == sum(tracks)


def test_copies_stop_at_the_most_cards_that_the_rules_allow():
    assert len(EditedDeck(DECK, {Setting("cards"): 9, Setting("supply", "bacon"): 9}, most_cards=45).deck.cards) == 45
