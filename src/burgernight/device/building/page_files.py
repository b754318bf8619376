"""The server's own pages, with what a server would answer them as files, and what makes them an app."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from typing import Final

from burgernight.core.shapes import Json
from burgernight.core.text import TEXT_FOLDER, catalogue, languages
from burgernight.device.building.engine_files import PACKAGE
from burgernight.games import GAMES
from burgernight.tables.limits import TableLimits
from burgernight.tables.offer import offer

_WEB: Final = PACKAGE / "web"
_WORKER: Final = "device/service-worker.js"
_SERVERS_SCRIPT: Final = '<script type="module" src="main.js"></script>'
# These phrases come with the first other screen, which keeps the home page light.
_NOT_ON_THE_HOME_PAGE: Final = (
    "cards.against.",
    "cards.coach.",
    "cards.why.",
    "puzzle.cards.",
    "dice.coach.",
    "lesson.",
    "look.",
    "sheet.",
)
_POLICY: Final = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
_APPS_HEAD: Final = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <meta name="app-version" content="{version}">
    <meta name="too-old" content="{too_old}">
    <link rel="manifest" href="device/manifest.json">
    <link rel="apple-touch-icon" href="device/icon-180.png">
    <script src="device/too-old.js" defer></script>
    <script type="module" src="device/main.js"></script>"""


def page_files() -> dict[str, bytes]:
    files = {file.relative_to(_WEB).as_posix(): file.read_bytes() for file in _WEB.rglob("*.*")}
    files = {name: data for name, data in files.items() if not name.endswith(".d.ts")}
    for language in languages():
        phrases = _as_the_app_says(catalogue() | catalogue(language))
        later = {key: phrases.pop(key) for key in list(phrases) if key.startswith(_NOT_ON_THE_HOME_PAGE)}
        files[f"text/{language}-later.json"] = _json(later)
        files[f"text/{language}.json"] = _json(phrases | {"file.later": f"text/{language}-later.json"})
        for page in (TEXT_FOLDER / language).glob("*.html"):
            files[f"text/{language}/{page.name}"] = page.read_bytes()
    # Not named .gz, since some hosts would have the browser unpack them.
    files |= {
        f"device/puzzles/{name}.bin": game.puzzles().file.read_bytes() for name, game in GAMES.items() if game.puzzles
    }
    return files | {"device/offer.json": _json(offer(GAMES, TableLimits()) | {"address": None})}


def as_one_version(parts: Mapping[str, bytes]) -> dict[str, bytes]:
    """All the files of the app. The service worker knows each by its checksum, and holds the first page itself."""
    files = dict(sorted(parts.items()))
    version = hashlib.sha256(_json({name: _checksum(data) for name, data in files.items()})).hexdigest()[:16]
    too_old = html.escape("\n\n".join(catalogue(language)["app.too_old"] for language in languages()))
    head = _APPS_HEAD.format(policy=_POLICY, version=version, too_old=too_old)
    page, worker = files.pop("index.html").decode().replace(_SERVERS_SCRIPT, head), files.pop(_WORKER)
    listed = {name: [_checksum(data), len(data)] for name, data in files.items()}
    release = {"version": version, "page": page, "files": listed}
    return files | {
        "index.html": page.encode(),
        # At the top, since it can serve only what lies beneath it.
        "service-worker.js": b"self.release = %s;\n%s" % (json.dumps(release).encode(), worker),
    }


def _as_the_app_says(phrases: Json) -> Json:
    """A few phrases speak of a server, and have a wording for the app beside them."""
    return {key: phrases.get(f"in_app.{key}", text) for key, text in phrases.items() if not key.startswith("in_app.")}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _checksum(data: bytes) -> str:
    """As `fetch` takes it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
