"""Renews the pages' types from the server's OpenAPI description. With --check, fails if they are out of date."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from burgernight.core.shapes import Json
from burgernight.server.http.app import description

ROOT = Path(__file__).parent.parent
TYPES = Path("src/burgernight/web/lib/openapi.d.ts")
HEADER = "// Made by `python run.py types` from the server's OpenAPI description. Do not edit.\n\n"


def record(fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields)}


def call_schema(operation: Json) -> Json:
    """What a page sends as JSON, if anything, and what it gets unless it is refused."""
    answers = [
        response.get("content", {}).get("application/json", {}).get("schema", {"type": "null"})
        for status, response in operation["responses"].items()
        if status.startswith("2")
    ]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    return record({**({"body": body["schema"]} if body else {}), "answer": {"anyOf": answers}})


def digest(document: Json) -> Json:
    """The tool spends some 60 lines on a route. As fields of one more schema, `Calls`, each takes one to four."""
    calls = {
        f"{method.upper()} {path.removeprefix('/api/')}": call_schema(operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
        if path.startswith("/api/")
    }
    return {
        **document,
        "paths": {},
        "components": {"schemas": document["components"]["schemas"] | {"Calls": record(calls)}},
    }


def through(text: str, *arguments: str) -> str:
    command = [shutil.which("npx") or sys.exit("The pages' types need Node.js."), "--no", *arguments]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT, check=True).stdout


def generate() -> str:
    document = json.dumps(digest(description()))
    types = through(document, "--workspace=api-types", "--", "openapi-typescript", "--default-non-nullable=false")
    without_comments = re.sub(r"/\*\*.*?\*/\s*", "", types, flags=re.DOTALL)
    return through(HEADER + without_comments, "--", "biome", "format", f"--stdin-file-path={TYPES.as_posix()}")


if __name__ == "__main__":
    types = generate()
    if sys.argv[1:] != ["--check"]:
        (ROOT / TYPES).write_text(types, encoding="utf-8", newline="\n")
    elif types != (ROOT / TYPES).read_text(encoding="utf-8"):
        sys.exit(f"{TYPES} no longer matches the server. Renew it with: python run.py types")
