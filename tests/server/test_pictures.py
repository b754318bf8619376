"""A deck's pictures on a server: stored once, fetched by themselves, and kept for as long as a table shows them."""

import json
from pathlib import Path

from tests.lab.sushi import BLUE, image, sushi, sushi_zip
from tests.server.players import let_bots_finish, ok, on_sqlite, through
from tests.serving import TableClient

SAMPLES = Path(__file__).with_name("samples")
DECK, OTHER = sushi(), sushi(BLUE)


def stored(database):
    return {name: bytes(data) for name, data in database.run("SELECT id, data FROM images")}


def served(server, deck):
    answers = {name: server.http.get(f"/api/pictures/{name}") for name in deck.look.image_ids()}
    return {name: answer.content for name, answer in answers.items() if answer.status_code != 404}


def test_pictures_travel_with_a_table_and_its_record_and_with_nothing_else(start_server, backend, run):
    server = start_server()
    assert ok(server.http.post("/api/games/cards/decks", content=sushi_zip())) == DECK.to_json()
    seats = [{"name": "Ann"}, {"name": "Bo"}]
    refused = server.http.post(
        "/api/tables", json={"game": "cards", "seats": seats, "deck": DECK.to_json(images=False)}
    )
    assert (refused.status_code, refused.json()["reason"]["key"]) == (422, "look.gone")

    table = server.new_table("cards", deck=DECK.to_json())
    again = server.new_table("cards", deck=DECK.to_json(images=False))
    assert stored(server.database) == served(server, DECK) == DECK.look.images
    if backend == "postgres":
        assert served(start_server(database=server.database), DECK) == DECK.look.images
    assert "base64" not in json.dumps(server.database.entries(table.id))
    assert not [name for name in DECK.look.images if name in json.dumps(table.look(0, since=0))]
    assert ok(again.request("GET", "/rules"))["deck"]["pictures"] == DECK.to_json()["pictures"]
    answer = server.http.get(f"/api/pictures/{DECK.look.picture('order', 'Maki').image}")
    assert (answer.headers["content-type"], "immutable" in answer.headers["cache-control"]) == ("image/jpeg", True)

    let_bots_finish(table)
    record = table.request("GET", "/record")
    assert record.json()["deck"] == DECK.to_json()
    assert ok(server.http.post("/api/replays", content=record.content))["deck"]["images"] == DECK.to_json()["images"]

    # The rematch outlasts its table and shows the same pictures. Another deck has one of its own.
    rematch = ok(table.request("POST", "/rematch", 0, json={}))["id"]
    for finished in again, server.new_table("cards", deck=OTHER.to_json()):
        let_bots_finish(finished)
    assert len(stored(server.database)) == 3
    assert len(run("prune", "--days", "0", "--db", server.db, "--json").json()["tables"]) == 3
    assert stored(server.database) == DECK.look.images
    assert {table_id for (table_id,) in server.database.run("SELECT table_id FROM table_images")} == {rematch}
    run("prune", "--days", "0", "--unfinished", "--db", server.db)
    assert stored(server.database) == served(server, DECK) == {}


def test_a_backup_brings_them_into_the_other_kind_of_database(start_server, new_database, backend, run):
    server = start_server()
    table = server.new_table("cards", deck=DECK.to_json())
    run("backup", "monday.db", "--db", server.db)
    second = start_server(database=new_database("sqlite" if backend == "postgres" else "postgres"))
    second.new_table("cards", deck=OTHER.to_json())
    assert run("restore", "monday.db", "--db", second.db, "--json").json() == {"restored": 1, "kept": 0}
    run("prune", "--days", "1", "--db", second.db)
    assert (served(second, DECK), served(second, OTHER)) == (DECK.look.images, OTHER.look.images)
    assert through(second, table).look()["own_look"]


@on_sqlite
def test_a_damaged_image_is_not_served_is_named_by_a_backup_and_is_mended_by_bringing_it_again(start_server, run):
    server = start_server()
    table, salmon = server.new_table("cards", deck=DECK.to_json()), DECK.look.picture("ingredient", "salmon").image
    server.database.run("UPDATE images SET data = :data WHERE id = :id", {"data": image(BLUE), "id": salmon})
    assert served(server, DECK).keys() == DECK.look.images.keys() - {salmon}
    backup = run("backup", "a.db", "--db", server.db, "--json")
    assert (backup.code, json.loads(backup.out)["faults"]) == (1, {table.id: "imageless"})
    let_bots_finish(table)
    replay = ok(server.http.post("/api/replays", content=table.request("GET", "/record").content))
    assert replay["remarks"] == [{"key": "look.incomplete"}]
    server.new_table("cards", deck=DECK.to_json())
    assert served(server, DECK) == DECK.look.images


def test_the_sample_backup_with_pictures_opens_whole(start_server, new_database, run):
    database = new_database()
    run("restore", str(SAMPLES / "backup-v2.db"), "--db", database.url)
    server = start_server(database=database)
    [(table_id,)] = database.run("SELECT DISTINCT table_id FROM entries")
    deck = ok(TableClient(server, table_id, []).request("GET", "/record"))["deck"]
    assert (deck["title"], len(deck["pictures"]), len(deck["images"])) == ("Sushi <b>Night</b>", 4, 2)
