"""A run of games: invitations, and the evening's score."""

from itertools import pairwise

from tests.server.players import THREE, Live, join, ok, on_sqlite, one_device, refusal
from tests.server.test_real_dice import Phone
from tests.serving import TableClient, wait_until

pytestmark = on_sqlite


def invite(table, seat):
    return TableClient(
        table.server, ok(table.request("POST", "/rematch", seat, json={"invite": True}))["id"], table.tokens
    )


def wins(table):
    return {seat["name"]: seat["wins"] for seat in table.look()["seats"]}


def won_by_ann(server):
    """Online, with Cy having resigned."""
    table = server.new_table("dice", [*THREE[:2], {}], rules={"target": 10, "final_round": "others"}, real_dice=True)
    join(table, "Cy")
    ok(table.request("POST", "/start", 0))
    for seat, points in enumerate([100, 3]):
        ok(table.request("POST", "/entries", seat, json={"step": table.look()["step"], "entry": f"points {points}"}))
    ok(table.request("POST", "/seats/2/resign", 2))
    wait_until(lambda: table.look()["over"])
    return table


def test_an_invitation_waits_in_a_lobby_whose_seats_can_be_changed(server):
    table = won_by_ann(server)
    again = invite(table, 1)
    assert (table.look()["rematch"], table.look()["rematch_by"]) == (again.id, 1)
    assert invite(table, 0).id == again.id
    seen = again.look(1)
    assert (seen["status"], seen["first_game"], seen["mine"], seen["host"]) == ("lobby", table.id, [0], 0)
    assert [seat["name"] for seat in seen["seats"]] == ["Bo", None, "Ann"], "Cy resigned and left"
    ok(again.request("PUT", "/seats/1", 1, json={"bot": "easy"}))
    assert ok(again.request("POST", "/start", 1))["real_dice"]
    assert wins(again) == {"Bo": 0, "Flipper": 0, "Ann": 1}


def test_someone_who_resigned_and_stayed_is_invited(server):
    table = won_by_ann(server)
    with Live(table, 2):
        assert list(wins(invite(table, 0))) == ["Bo", "Cy", "Ann"]


def test_an_abandoned_invitation_can_be_made_again(server):
    table = won_by_ann(server)
    first = invite(table, 0)
    ok(first.request("DELETE", seat=0))
    assert ok(table.request("POST", "/rematch", 0))["id"] == first.id
    second = invite(table, 1)
    assert (second.look()["status"], table.look()["rematch"]) == ("lobby", second.id)
    assert refusal(second.request("POST", "/rematch", 0, json={"invite": True})) == "409 status.lobby"


def test_a_correction_changes_the_evenings_score_in_every_later_game(server):
    phones = [Phone(server, target=10, final_round="others") for _ in range(3)]
    for earlier, later in pairwise(phones):
        earlier.enter("$12 $3")
        later.table = one_device(invite(earlier.table, 0))
        ok(later.table.request("POST", "/start", 0))
    last = phones[2].table
    assert wins(last) == {"Ann": 1, "Bo": 1}
    ok(phones[0].correct(1, "points 20"))
    wait_until(lambda: wins(last) == {"Ann": 0, "Bo": 2})
    ok(phones[0].correct(0, "points 3", drop_later_turns=True))
    wait_until(lambda: wins(last) == {"Ann": 0, "Bo": 1})
