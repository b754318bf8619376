import pickle

from burgernight.tables.refusal import Refusal, error_json, status_of


def test_a_refusal_comes_back_whole_from_a_worker():
    refusal = pickle.loads(pickle.dumps(Refusal(404, "no_deck", title="Burger Dice")))
    assert status_of(refusal) == 404
    assert error_json(refusal) == {
        "detail": "Burger Dice does not use a deck.",
        "reason": {"key": "refused.no_deck", "title": "Burger Dice"},
    }
