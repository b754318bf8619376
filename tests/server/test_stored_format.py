"""What an earlier release stored opens whole. The samples are never made again: a new format gets a new sample."""

import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from burgernight.server.db.database import database_url, open_database
from burgernight.server.db.schema import REVISION, metadata
from tests.server.players import join, ok, play
from tests.serving import TableClient

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("entries", ["v1", "v2"])
def test_the_sample_database_of_each_format_opens_whole(start_server, new_database, run, entries):
    database = new_database()
    with database.engine.connect() as connection:
        for statement in (
            (SAMPLES / f"database-{entries}.sql").read_text(encoding="utf-8").removesuffix(";\n").split(";\n")
        ):
            connection.exec_driver_sql(statement)
    server = start_server(database=database)
    expected = json.loads((SAMPLES / f"database-{entries}.json").read_text(encoding="utf-8"))
    assert database.run("SELECT count(DISTINCT table_id) FROM entries") == [(len(expected),)]
    for sample in expected:
        table = TableClient(server, sample["id"], sample.pop("tokens"))
        seen = table.look(0)
        seen["names"] = [seat["name"] for seat in seen["seats"]]
        seen["wins"] = [seat["wins"] for seat in seen["seats"]]
        assert {field: seen[field] for field in sample} == sample
        if seen["status"] == "lobby":
            if None in seen["names"]:
                join(table, "Late")
            ok(table.request("POST", "/start", 0))
        if seen["over"]:
            replayed = run("replay", "-", "--json", stdin=table.request("GET", "/record").text).json()
            assert replayed["scores"] == sample["result"]["scores"]
            assert seen["real_dice"] or replayed["luck"]["verified"]
        elif seen["status"] != "closed":
            assert play(table, 3)["step"] > seen["step"]


def test_the_migrations_make_the_schema_that_the_code_expects(new_database):
    engine = open_database(database_url(new_database().url))
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, metadata)) == (REVISION, [])
    engine.dispose()
