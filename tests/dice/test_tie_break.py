"""Players tied for the lead each take another turn, clockwise from whoever played last, until one leads alone."""

from tests.dice.kitchen import BUST, SIX, THREE, ZERO, Kitchen


def test_only_the_leaders_play_and_each_has_a_turn():
    game = Kitchen(totals=[47, 20, 47]).play(f"{THREE} {ZERO} {THREE} {ZERO}")
    assert (game["stage"], game.winners) == ("tie_break", [])
    assert game.log[-1] == "A tie at 50! The leaders each take another turn."
    assert game.order_of_play(THREE, SIX) == "Cy Ann"
    assert (game["totals"], game.winners) == ([56, 20, 53], ["Ann"])


def test_the_last_player_need_not_be_among_the_leaders():
    game = Kitchen(totals=[49, 47, 10, 49]).play(f"{ZERO} {THREE} {ZERO} {THREE} {THREE} {ZERO}")
    assert game.order_of_play(THREE, BUST) == "Di Ann"
    assert game.winners == ["Di"]


def test_another_tie_is_played_off_among_those_who_still_lead():
    game = Kitchen(totals=[47, 47, 47]).play(f"{THREE} {THREE} {THREE} {ZERO}")
    assert game.order_of_play(THREE, THREE, BUST) == "Bo Cy Ann"
    assert game.order_of_play(BUST, BUST) == "Bo Cy"
    assert game.order_of_play(ZERO, THREE) == "Bo Cy"
    assert game.winners == ["Cy"]


def test_a_tie_for_second_place_does_not_matter():
    assert Kitchen(totals=[47, 9, 9]).play(f"{THREE} {ZERO} {ZERO} {ZERO}").winners == ["Ann"]
