"""What the person who started a server can do, and nobody else: let phones in, list tables and make links."""

import asyncio
import socket
import stat
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from burgernight.server.db.database import file_url
from burgernight.server.http import network
from burgernight.server.http.reach import Reach
from burgernight.server.owner import OwnerFolder
from burgernight.tables.refusal import Refusal
from tests.server.forking import ForkedServer
from tests.server.owners import Owner, answers_to_a_visitor, home_address
from tests.server.players import Live, keys_of, ok, on_sqlite, one_device, play, refusal
from tests.serving import TableClient, wait_until


@on_sqlite
def test_phones_are_let_in_and_shut_out_while_the_owner_plays_on(start_server, run):
    server = start_server()
    owner, table = Owner(server), server.new_table("dice")
    address = f"http://{home_address()}:{server.port}"
    assert ok(owner.request("GET")) == {"can_switch": True, "addresses": []}
    with httpx.Client(base_url=address, trust_env=False) as http, Live(table, 0) as ann:
        phone = TableClient(SimpleNamespace(url=address, http=http), table.id, table.tokens)
        for _ in range(2):
            with pytest.raises(httpx.ConnectError):
                phone.look()
            assert ok(owner.switch(True)) == ok(owner.switch(True))
            assert ok(server.http.get("/api/server"))["address"] == f"{address}/"
            assert run("tables", "link", table.id, 1, "--db", server.db).out.startswith(f"{address}/#/t/{table.id}/")
            assert answers_to_a_visitor(phone.server, table) == {401}
            with Live(phone, origin=address) as watching:
                assert ok(owner.switch(False))["addresses"] == []
                with pytest.raises(ConnectionClosed):
                    watching.next("nothing more")
            assert ok(server.http.get("/api/server"))["address"] is None
        assert ann.act(0, "roll")["type"] == "stored"
    assert f"can join at {address}/" in server.log


@on_sqlite
def test_a_port_that_is_taken_on_the_network_gives_way_to_another(server):
    with socket.create_server((home_address(), server.port)):
        address = ok(Owner(server).switch(True))["addresses"][0]
        try:
            assert not address.endswith(f":{server.port}/")
            assert httpx.get(f"{address}healthz", trust_env=False).status_code == 200
        finally:
            ok(Owner(server).switch(False))


def test_a_lost_network_is_forgotten_and_no_other_is_let_in_unasked(monkeypatch):
    addresses, listeners = [home_address()], {}
    monkeypatch.setattr(network, "home_addresses", lambda: addresses)

    async def listen_too(listener):
        listeners[listener.getsockname()[0]] = listener

    web = SimpleNamespace(listen_too=listen_too, stop_listening=lambda address: listeners.pop(address).close())
    with network.listen("127.0.0.1", 0) as first:
        reach = Reach(web, first, None, lambda: None)
        asyncio.run(reach.let_phones_in())
        assert list(listeners) == addresses
        addresses[:] = ["192.168.99.99"]
        reach.follow_the_network()
        assert (reach.urls, listeners) == ([], {})
        addresses.clear()
        with pytest.raises(Refusal, match="on no home network"):
            asyncio.run(reach.let_phones_in())


@on_sqlite
def test_coming_from_this_computer_or_hosting_a_table_makes_nobody_the_owner(server):
    table = server.new_table("dice")
    assert answers_to_a_visitor(server, table) == {401}
    assert answers_to_a_visitor(server, table, Origin=server.url, Host="localhost") == {401}
    assert answers_to_a_visitor(server, table, Cookie=f"owner={Owner(server).key}") == {401}
    assert answers_to_a_visitor(server, table, Authorization=f"Bearer {table.tokens[0]}") == {403}
    # What a browser asks before another site's page may send a key.
    asked = server.http.options("/api/owner/phones", headers={"Origin": "https://elsewhere.example"})
    assert not [name for name in asked.headers if name.startswith("access-control")]
    assert (ok(server.http.get("/api/server"))["address"], table.look(0)["version"]) == (None, 1)


def test_the_key_outlasts_a_restart_on_another_port_and_is_not_in_the_database(start_server):
    server = start_server()
    owner = Owner(server)
    server.new_table("dice")
    server.kill()
    server.port, server.arguments = 0, ("--public-url", "https://example.org/")
    server.start()
    assert ok(owner.request("GET")) == {"can_switch": False, "addresses": ["https://example.org/"]}
    assert refusal(owner.switch(True)) == "409 reach_is_fixed"
    assert owner.key not in str(server.database.everything())


@on_sqlite
def test_the_browser_is_opened_at_the_owners_link(start_server, tmp_path):
    class WithABrowser(ForkedServer):
        def launch(self, words):
            return super().launch([word for word in words if word != "--no-browser"])

    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    server = start_server(kind=WithABrowser, environment={"BROWSER": str(browser)})
    wait_until(opened.exists)
    assert opened.read_text() == f"{server.url}/#/owner/{Owner(server).key}\n"


def test_a_key_is_private_is_new_once_deleted_and_needs_no_disk(tmp_path, caplog):
    folder = OwnerFolder(file_url(tmp_path / "a.db"))
    key = folder.key()
    assert key == folder.key() != OwnerFolder(file_url(tmp_path / "b.db")).key()
    assert stat.S_IMODE((tmp_path / "owner-of-a" / "key").stat().st_mode) == 0o600
    (folder.path / "key").write_text("")
    assert folder.key() not in (key, "")
    (tmp_path / "owner-of-c").touch()
    assert len(OwnerFolder(file_url(tmp_path / "c.db")).key()) == len(key)
    assert "will change at each start" in caplog.text


def test_a_running_server_notices_a_link_that_the_command_made(server, run, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", server.environment["XDG_DATA_HOME"])
    table = server.new_table("cards")
    with Live(table, 0) as old_phone:
        made = run("tables", "link", table.id, 0, "--db", server.db, "--json").json()
        seen = old_phone.until(lambda seen: not seen["mine"])
    assert keys_of(seen["events"]) == ["table.owner_link"]
    assert made["link"] == f"{server.url}/#/t/{table.id}/seat/{made['token']}"
    assert refusal(table.request("GET", seat=0)) == "401 unknown_token"
    table.tokens[0] = made["token"]
    assert play(table, 3)["step"] > seen["step"]


def test_tables_are_listed_latest_first_and_links_need_no_server(start_server, run):
    server = start_server()
    lobby = server.new_table("cards", [{"name": "Zoë"}, {}, {"bot": "easy", "name": "Chip"}])
    over, closed, damaged = (server.new_table("dice", rules={"target": 10}) for _ in range(3))
    ok(one_device(closed).request("DELETE", "", 0))
    play(over)
    server.database.run("UPDATE entries SET body = substr(body, 1, 90) WHERE table_id = :id", {"id": damaged.id})
    served = ok(Owner(server).request("GET", "/tables"))
    server.kill()

    listed = run("tables", "list", "--db", server.db, "--json").json()["tables"]
    assert served == {"tables": listed, "more": False}
    assert [(each["id"], each["game"], each["status"]) for each in listed] == [
        (over.id, "dice", "over"),
        (closed.id, "dice", "closed"),
        (damaged.id, "dice", "damaged"),
        (lobby.id, "cards", "lobby"),
    ]
    assert run("tables", "list", "--db", server.db).out.endswith("cards  lobby    0 Zoë, 1 (open), 2 Chip (bot)\n")
    assert run("tables", "list", "--latest", 1, "--db", server.db).out.count("\n") == 1

    before = server.database.everything()
    for table_id, seat, cause in [
        (lobby.id, 1, "No person is playing"),
        (lobby.id, 2, "No person is playing"),
        (lobby.id, 3, "There is no seat 3"),
        (closed.id, 0, "abandoned"),
        (damaged.id, 0, "damaged"),
        ("f" * 24, 0, "no such table"),
        ("\udcff", 0, "no such table"),
    ]:
        assert cause in run("tables", "link", table_id, seat, "--db", server.db).refusal()
    assert server.database.everything() == before
    made = run("tables", "link", lobby.id, 0, "--db", server.db, "--public-url", "https://example.org/b", "--json")
    assert made.json()["link"].startswith("https://example.org/b/#/t/")
    lobby.tokens[0] = made.json()["token"]
    server.start()
    assert lobby.look(0)["mine"] == [0]


@on_sqlite
def test_the_owners_list_comes_ten_at_a_time(server):
    ids = [server.new_table("dice").id for _ in range(12)][::-1]
    first, second = (ok(Owner(server).request("GET", f"/tables?skip={skip}")) for skip in (0, 10))
    assert (len(first["tables"]), first["more"]) == (10, True)
    assert [each["id"] for each in first["tables"] + second["tables"]][:12] == ids


@pytest.mark.parametrize("words", [["list"], ["link", "f" * 24, 0]])
def test_a_missing_database_is_not_made(run, tmp_path, words):
    assert "There is no database at" in run("tables", *words, "--db", "sqlite:///typo.db").refusal()
    assert list(tmp_path.iterdir()) == []
