"""A run of games: invitations, and the score of the run."""

import pytest

from burgernight.tables.seats import WantedSeat
from burgernight.tables.services import BotAnswer
from tests.tables.room import ANN, BO, EASY, OPEN, Table, correct, enter, of_seats, refusal

SHORT = {"rules": {"target": 10, "final_round": "others"}, "real_dice": True}


def wins(table):
    return {seat["name"]: seat["wins"] for seat in table.look()["seats"]}


def won_by_ann(room):
    """Online, with Cy having resigned."""
    table = room.new_table("dice", [ANN, BO, OPEN], **SHORT)
    table.join("Cy")
    table.by(0).start()
    enter(table, "$100 $3")
    table.by(2).resign(2)
    return table


def test_an_invitation_waits_in_a_lobby_whose_seats_can_be_changed(room):
    table = won_by_ann(room)
    again = table.rematch(1, invite=True)
    assert (table.look()["rematch"], table.look()["rematch_by"]) == (again.id, 1)
    assert table.rematch(0, invite=True).id == again.id
    seen = again.look(1)
    assert (seen["status"], seen["first_game"], seen["mine"], seen["host"]) == ("lobby", table.id, [0], 0)
    assert of_seats(seen, "name") == ["Bo", None, "Ann"], "Cy resigned and left"
    again.by(1).change_seat(1, EASY)
    assert again.by(1).start()["real_dice"]
    assert wins(again) == {"Bo": 0, "Flipper": 0, "Ann": 1}


def test_someone_who_resigned_and_stayed_is_in_the_next_game(room):
    for invite in (True, False):
        table = won_by_ann(room)
        table.connect(2)
        seen = table.rematch(0, invite).look()
        assert (of_seats(seen, "name"), of_seats(seen, "standing_in")) == (["Bo", "Cy", "Ann"], [False] * 3)


def test_an_abandoned_invitation_can_be_made_again(room):
    table = won_by_ann(room)
    first = table.rematch(0, invite=True)
    first.close(0)
    assert table.rematch(0).id == first.id
    second = table.rematch(1, invite=True)
    assert (second.look()["status"], table.look()["rematch"]) == ("lobby", second.id)
    assert refusal(second.rematch, 0, invite=True) == "409 status.lobby"


def test_a_correction_changes_the_score_in_every_later_game(room):
    first = last = room.new_table("dice", **SHORT)
    for _ in range(2):
        enter(last, "$12 $3")
        last = last.rematch(0)
    assert wins(last) == {"Ann": 1, "Bo": 1}
    correct(first, 1, "points 20")
    assert wins(last) == {"Ann": 0, "Bo": 2}
    correct(first, 0, "points 3", drop_later_turns=True)
    assert wins(last) == {"Ann": 0, "Bo": 1}


@pytest.mark.parametrize(
    ("change", "names", "bots"),
    [
        (0, ["Crumb", "Crumb II", "King Bun", "Flipper"], ["level1", "level1", "level8", "easy"]),
        (1, ["Fizz", "Fizz II", "King Bun", "Flipper"], ["level2", "level2", "level8", "easy"]),
        (-1, ["Crumb", "Crumb II", "Mocha", "Flipper"], ["level1", "level1", "level7", "easy"]),
    ],
)
def test_a_rematch_can_move_each_bot_a_level(room, change, names, bots):
    async def first_legal(setup, bot, view, attention):
        return BotAnswer(view.legal_actions[-1], bot, 0.0)

    room.slow_work.bot_move = first_legal
    seats = [ANN, *(WantedSeat(bot=level) for level in ("level1", "level1", "level8", "easy"))]
    table = room.new_table("dice", seats, rules={"target": 10, "head_start": "0,3,0,0,0"})
    before = table.let_bots_finish()
    again = Table(room, table.by(0).rematch(level_change=change), table.tokens)
    seen = again.look(0)
    assert (of_seats(seen, "name"), of_seats(seen, "bot")) == ([*names, "Ann"], [*bots, None])
    assert of_seats(seen, "character")[:4] == of_seats(before, "character")[1:]
    assert (seen["mine"], seen["rules"]["target"], seen["rules"]["head_start"]) == ([4], 10, "3,0,0,0,0")
    assert table.by(0).rematch(level_change=change) == again.id, "a second touch climbs no further"
