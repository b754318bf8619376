"""What the server says of a file besides its content."""

import json

import pytest

from tests.lab.decks import SAMPLE, as_csv, deck_of, renamed
from tests.serving import Server

TABLE = renamed(lettuce="sałata", bacon="mięso")
SAVED = as_csv(TABLE, encoding="cp1250")


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server.http


def test_the_answer_is_the_deck_alone_unless_remarks_are_asked_for(http):
    assert http.post("/api/games/cards/decks", content=SAVED).json() == deck_of(TABLE).to_json()
    deck = http.post("/api/games/cards/decks?remarks=true", content=SAVED).json()
    assert [remark["encoding"] for remark in deck["remarks"]] == ["cp1250"]
    assert http.post("/api/tables", json={"game": "cards", "seats": [{}, {}], "deck": deck}).is_success


def test_an_encoding_can_be_named(http):
    assert "sa³ata" in http.post("/api/games/cards/decks?encoding=cp1252", content=SAVED).text
    refused = http.post("/api/games/cards/decks?encoding=punycode", content=SAVED)
    assert (refused.status_code, refused.json()["reason"]["key"]) == (422, "encoding.unknown")


def test_a_replay_tells_a_guessed_encoding(http):
    record = json.loads(SAMPLE.with_name("dice-v1.json").read_bytes())
    record["players"] = [{"name": name} for name in ("Zoë", "Ann", "Bo")]
    replay = http.post("/api/replays", content=json.dumps(record, ensure_ascii=False).encode("cp1252")).json()
    assert [remark["texts"] for remark in replay["remarks"]] == [[repr(replay["seats"][0]["name"])]]
