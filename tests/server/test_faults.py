"""Seven faults that players of similar games have reported."""

import json
import random
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from burgernight.games.cards.deck.contents import slug
from burgernight.games.cards.game import bundled_deck
from tests.server.players import (
    Live,
    Mute,
    at_once,
    let_bots_finish,
    ok,
    one_device,
    play,
    present,
    refusal,
    stand_in,
    turn,
)
from tests.server.positions import phase_of, random_game, table_after, twin_of, ways_into_each_phase
from tests.serving import wait_until


def secret_twins(server, game):
    """Tables that differ only in what nobody but seat 0 may know, and moves that give nothing away at any of them."""
    if game == "dice":
        table = table_after(server, game, *ways_into_each_phase(game)["choice"])
        other_luck = twin_of(table, lambda entries: entries[0].update(seed="other"))
        return [table, other_luck], lambda action: action != "roll"
    seed, history = next(
        (seed, history)
        for seed in map(str, range(100))
        for state, history in random_game(game, seed)
        if history[-1][0] == "draw special" and state.actor == 0
    )
    unseen = [special for special in bundled_deck().specials if slug(special.name) not in str(history[:-1])]
    draws = [["draw special", f"special {slug(special.name)}"] for special in unseen]
    tables = [table_after(server, game, seed, [*history[:-1], draw]) for draw in draws]
    assert len({str(table.look(0)["view"]["hand"]) for table in tables}) == len(tables) > 3
    return tables, lambda action: not action.startswith(("play", "draw special", "fulfil"))


def all_that_is_sent(table, seat, harmless):
    """To `seat`, or a spectator, while the players move, make mistakes and take moves back."""
    rng, device, sent, undos = random.Random(0), one_device(table), [], 0
    seats = [] if seat is None else [seat]
    with Live(table, *seats) as live:
        for _ in range(10):
            seen = device.look(0)
            if not (choices := [action for action in seen["actions"] if harmless(action)]):
                break
            tries = [(seen["step"], action) for action in ("nonsense", "play secret-sauce", "fulfil 9.9")]
            sent += [table.act(seat, *each).text for each in [*tries, (-1, choices[0])]]
            sent += [live.act(*tries[0]), table.request("GET", "/record", seat).text]
            action = rng.choice(choices)
            after = ok(device.act(0, seen["step"], action))
            live.reach(after)
            if after["can_undo"] and after["actor"] == seen["actor"]:
                undone = ok(device.request("POST", "/undo", 0, json={"step": after["step"]}))
                live.reach(undone)
                undos += 1
                if action in undone["actions"]:
                    live.reach(ok(device.act(0, undone["step"], action)))
        with Live(table, *seats, since=2) as returning:
            end = table.look(seat, since=0)
            sent += [live.messages, returning.messages, end]
    assert undos
    text = json.dumps(sent)
    for own in ("id", "code", "commitment"):
        text = text.replace(end[own], own)
    return text


@pytest.mark.parametrize("seat", [1, None], ids=["another seat", "a spectator"])
def test_fault_1_no_secret_reaches_a_client(server, game, seat):
    tables, harmless = secret_twins(server, game)
    first, *others = [all_that_is_sent(table, seat, harmless) for table in tables]
    assert all(other == first for other in others)


def test_fault_1_the_seed_is_sent_only_in_the_finished_record(server, game):
    table = server.new_table(game)
    opening = server.database.entries(table.id)[0]
    with Live(table, 0, 1) as everything:
        early = table.request("GET", "/record", 0).text
        everything.reach(let_bots_finish(table))
    sent = json.dumps([everything.messages, early, table.look(0, since=0)]) + server.log
    for secret in (opening["seed"], *(seat["token_hash"] for seat in opening["seats"]), *table.tokens):
        assert secret not in sent
    assert ok(table.request("GET", "/record"))["luck"]["seed"] == opening["seed"]


def test_fault_2_a_double_tap_or_a_second_tab_acts_once(server, game):
    table = server.new_table(game)
    with Live(table, 0, 1) as tab, Live(table, 0, 1) as other_tab:
        for round_number in range(1, 13):
            seen = turn(table)
            step, actions = seen["step"], seen["actions"]
            lucky = next((action for action in actions if action.startswith(("roll", "draw"))), actions[0])
            tried = [lucky, lucky, lucky, actions[-1]]
            tap = partial(table.act, seen["actor"], step)
            senders = [tap, tap, partial(tab.act, step), partial(other_tab.act, step)]
            answers = at_once(*map(partial, senders, tried))
            statuses = [each.get("status", 200) if isinstance(each, dict) else each.status_code for each in answers]
            assert sorted(statuses) == [200, 409, 409, 409]
            entries = server.database.entries(table.id)
            assert (len(entries), entries[-1]["moves"][0]) == (round_number + 1, tried[statuses.index(200)])


def test_fault_3_a_silently_dead_connection_does_not_hold_the_seat(start_server, game):
    server = start_server(silence_seconds=3)
    table = table_after(server, game, *ways_into_each_phase(game)[{"dice": "choice", "cards": "steal"}[game]])
    before = table.look(0, since=0)
    with Mute(table, 0), Mute(table):
        wait_until(lambda: present(table.look())[0])
        with Live(table, 0) as other_browser:
            assert other_browser.first["mine"] == [0]
            for field in ("view", "actions", "events"):
                assert other_browser.first[field] == before[field]
            assert other_browser.act(before["step"], before["actions"][0])["type"] == "stored"
        wait_until(lambda: not present(table.look())[0])
        with Live(table, since=before["last_event"]) as television:
            assert television.events == table.look(since=before["last_event"])["events"] != []


def test_fault_4_the_others_finish_when_the_host_leaves_in_any_phase(server, game):
    for number, (phase, way) in enumerate(ways_into_each_phase(game).items()):
        table = table_after(server, game, *way)
        with Live(table, 0) as host:
            assert (phase_of(host.first["view"]), host.first["actor"], host.first["host"]) == (phase, 0, 0)
        if number % 2:
            ok(table.request("POST", "/seats/0/resign", 0))
        else:
            wait_until(lambda table=table: stand_in(table, 0, by=1).is_success)
        table.tokens[0] = None
        play(table, 3)
        assert let_bots_finish(table)["result"]["winners"]


def test_fault_5_a_restart_keeps_each_pending_choice_and_shown_card(start_server, game):
    server = start_server()
    tables = {}
    for phase, (seed, history) in ways_into_each_phase(game).items():
        table = tables[phase] = table_after(server, game, seed, history[:-1])
        ok(one_device(table).act(0, table.look()["step"], history[-1][0]))

    def all_views():
        return {phase: [table.look(seat, since=0) for seat in (0, 1, None)] for phase, table in tables.items()}

    before = all_views()
    server.kill()
    server.start()
    assert all_views() == before
    for phase, (seen, *_) in before.items():
        assert phase_of(seen["view"]) == phase
        ok(tables[phase].act(0, seen["step"], seen["actions"][0]))


def moves_stored(table):
    return [entry["moves"] for entry in table.server.database.entries(table.id) if entry["kind"] == "moves"]


def test_fault_6_undo_does_not_change_the_luck(server, game):
    plain = table_after(server, game, *ways_into_each_phase(game)[{"dice": "choice", "cards": "main"}[game]])
    fickle = one_device(twin_of(plain))
    plain, rng, undos = one_device(plain), random.Random(1), 0
    seen, twin = plain.look(0), fickle.look(0)
    for _ in range(40):
        action, before = rng.choice(seen["actions"]), twin
        seen, twin = ok(plain.act(0, seen["step"], action)), ok(fickle.act(0, twin["step"], action))
        if twin["step"] - before["step"] > 1:
            assert not twin["can_undo"], "chance has spoken"
        elif twin["can_undo"] and before["view"].get("task") in (None, "main"):
            undone = ok(fickle.request("POST", "/undo", 0, json={"step": twin["step"]}))
            assert undone["view"] == before["view"]
            twin = ok(fickle.act(0, undone["step"], action))
            undos += 1
        assert twin["view"] == seen["view"]
        if seen["over"]:
            break
    assert undos


def test_fault_6_a_bots_thinking_does_not_change_the_luck(server, game):
    by_bots = server.new_table(game)
    by_people = one_device(twin_of(by_bots))
    let_bots_finish(by_bots)
    expected, seen = moves_stored(by_bots)[:50], by_people.look(0)
    for action, *_ in expected:
        seen = ok(by_people.act(0, seen["step"], action))
    assert moves_stored(by_people) == expected


DAMAGE = {
    "cut off": (3, "UPDATE entries SET body = substr(body, 1, 20)"),
    "missing": (3, "DELETE FROM entries"),
    "illegal": (3, """UPDATE entries SET body = replace(body, '"moves"\\:["', '"moves"\\:["no ')"""),
    "unknown kind": (3, """UPDATE entries SET body = replace(body, '"kind"\\:"', '"kind"\\:"new')"""),
    "newer format": (1, """UPDATE entries SET body = replace(body, '"format"\\:', '"format"\\:9')"""),
    "newer rules": (1, """UPDATE entries SET body = replace(body, '"rules_version"\\:', '"rules_version"\\:9')"""),
    "bad option": (1, """UPDATE entries SET body = replace(body, '"pace"', '"pale"')"""),
    "unreadable tokens": (1, "UPDATE entries SET body = 'x'"),
    "not UTF-8": (3, "UPDATE entries SET body = CAST(x'ff00fe' AS TEXT)"),
}


def test_fault_7_a_table_that_cannot_be_loaded_stops_no_other_and_can_be_closed(server, game, backend):
    sound = server.new_table(game)
    play(sound, 4)
    for damage, (number, statement) in DAMAGE.items():
        if damage == "not UTF-8" and backend == "postgres":
            continue
        table = twin_of(sound)
        server.database.run(f"{statement} WHERE table_id = '{table.id}' AND number = {number}")
        assert refusal(table.request("GET", seat=0)) == refusal(table.act(0, 0, "roll")) == "500 damaged", damage
        with Live(table, 0) as live:
            assert live.first["reason"] == {"key": "refused.damaged", "number": number}
        play(sound, 1)
        if damage != "unreadable tokens":
            assert refusal(table.request("DELETE")) == "401 no_token"
        assert [table.request("DELETE", seat=1).status_code for _ in range(2)] == [204, 204]
        assert refusal(table.request("GET")) == "410 status.closed"


def test_fault_7_a_table_that_is_damaged_while_in_use_sends_its_players_away(server, game):
    table = server.new_table(game)
    with Live(table, 0) as ann:
        server.database.run(f"INSERT INTO entries VALUES ('{table.id}', 2, 0, 'x')")
        assert refusal(table.act(0, ann.first["step"], ann.first["actions"][0])) == "500 damaged"
        with pytest.raises(ConnectionClosed, match="1012"):
            ann.receive()
    assert table.request("DELETE", seat=0).status_code == 204
