"""A table on a server, reached by its link, with patience for a bad connection."""

import json
import re
import time
from collections.abc import Callable, Generator
from http.client import HTTPException
from typing import Any, Final, NamedTuple, cast
from urllib.error import HTTPError, URLError
from urllib.parse import quote as url_quote
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from burgernight import __version__
from burgernight.core.errors import BadInput
from burgernight.core.shapes import Json
from burgernight.core.text import quote
from burgernight.tables.shapes import Snapshot

PATIENCE_SECONDS: Final = 600
_ANSWER_SECONDS: Final = 15
_LONGEST_PAUSE: Final = 3.0
_PASSING: Final = (408, 429, 502, 503, 504)
_LINK: Final = re.compile(
    r"(?P<site>[^#?\s]+?)(?:/index\.html|/)?(?:\?[^#]*)?(?:#/t|/api/tables)/(?P<table>\w+)(?:/seat/(?P<token>[\w-]+))?\S*",
    re.ASCII,
)


class TableLink(NamedTuple):
    site: str  # with any path prefix, and no slash at its end
    table: str
    token: str | None

    @classmethod
    def read(cls, text: str) -> "TableLink":
        link = text.strip().strip("<>\"'")
        found = _LINK.fullmatch(link if "://" in link else f"http://{link}")
        try:
            site = urlsplit(found["site"] if found else "")
            is_sound = site.scheme in ("http", "https") and site.hostname and site.port != 0
        except ValueError:
            is_sound = False
        if not (found and is_sound):
            raise BadInput(
                f"{quote(text)} is not a table's link. Copy the whole invitation, such as http://HOST:8642/#/t/ID, "
                "and put it in quotes."
            )
        return cls(f"{site.scheme}://{site.netloc}{url_quote(site.path, '/%')}", found["table"], found["token"])

    def __str__(self) -> str:
        return f"{self.site}/#/t/{self.table}" + (f"/seat/{self.token}" if self.token else "")


class Refused(BadInput):
    """The server's answer. `key` is that of its phrase, and empty if it has none."""

    def __init__(self, status: int, problem: Json) -> None:
        super().__init__(str(problem.get("detail", f"It answered with the status {status}.")))
        self.status = status
        self.key: str = problem.get("reason", {}).get("key", "")


class RemoteTable:
    def __init__(self, link: TableLink, tell: Callable[[str], None]) -> None:
        self.link = link
        self._tell = tell
        self._lost_at: float | None = None

    @property
    def _url(self) -> str:
        return f"{self.link.site}/api/tables/{self.link.table}"

    def first_look(self) -> Snapshot:
        """A link that does not work is refused at once."""
        site = self.link.site
        try:
            found_at, snapshot = self._exchange("GET", "", None)
        except (OSError, HTTPException, UnicodeError) as error:
            raise BadInput(f"Cannot reach {site}: {_cause(error)}.") from None
        except Refused as refusal:
            if refusal.key not in ("", "refused.no_route"):
                raise
            raise BadInput(f"No Burger Night server answers at {site}. {refusal}") from None
        if not isinstance(snapshot, dict) or "step" not in snapshot:
            raise BadInput(f"No Burger Night server answers at {site}. Something else does.")
        # Only a GET follows a redirect, such as one to https.
        self.link = self.link._replace(site=found_at.rpartition("/api/tables/")[0] or site)
        return cast(Snapshot, snapshot)

    def ask(self, method: str, path: str = "", body: Json | None = None) -> Any:
        """Every request here is safe to send twice."""
        while True:
            try:
                answer = self.ask_once(method, path, body)
            except (OSError, HTTPException) as error:
                self._pause(_cause(error))
            except Refused as refusal:
                if refusal.status not in _PASSING:
                    raise
                self._pause(str(refusal))
            else:
                self._note_contact()
                return answer

    def ask_once(self, method: str, path: str, body: Json | None) -> Any:
        return self._exchange(method, path, body)[1]

    def _exchange(self, method: str, path: str, body: Json | None) -> tuple[str, Any]:
        headers = {"Content-Type": "application/json", "User-Agent": f"burgernight/{__version__}"}
        request = Request(self._url + path, None if body is None else json.dumps(body).encode(), headers, method=method)
        if self.link.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.link.token}")
        try:
            with urlopen(request, timeout=_ANSWER_SECONDS) as answer:
                return answer.url, _json(answer.read())
        except HTTPError as error:
            with error:
                raise Refused(error.code, _json(error.read())) from None

    def snapshots(self) -> Generator[Snapshot, None, None]:
        """Now, and after each change. The connection also shows the others that this seat is present."""
        url, since = "ws" + self._url.removeprefix("http") + "/live", 0
        while True:
            try:
                # With no limit on its queue, it goes on answering pings while the bot thinks.
                with connect(url, max_size=None, max_queue=None, ping_interval=10, close_timeout=1) as socket:
                    socket.send(json.dumps({"type": "hello", "tokens": [self.link.token], "since": since}))
                    for text in socket:
                        message = json.loads(text)
                        if message["type"] == "table":
                            self._note_contact()
                            since = message["last_event"]
                            yield message
                        elif message["type"] == "refused" and message["status"] not in _PASSING:
                            raise Refused(message["status"], message)
                cause = "the server closed it"
            except (OSError, WebSocketException) as error:
                cause = _cause(error)
            self._pause(cause)

    def _pause(self, cause: str) -> None:
        if self._lost_at is None:
            self._lost_at = time.monotonic()
            self._tell(f"The connection is lost ({cause.rstrip('.')}). Trying again.")
        lost_for = time.monotonic() - self._lost_at
        if lost_for > PATIENCE_SECONDS:
            raise BadInput(f"No answer from {self.link.site} for {PATIENCE_SECONDS // 60} minutes: {cause}")
        time.sleep(min(_LONGEST_PAUSE, 0.1 + lost_for / 2))

    def _note_contact(self) -> None:
        if self._lost_at is not None:
            self._lost_at = None
            self._tell("Connected again.")


def _json(data: bytes) -> Json:
    """Empty for what a proxy or another program may answer."""
    try:
        found = json.loads(data)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def _cause(error: Exception) -> str:
    reason = error.reason if isinstance(error, URLError) else error
    return str(getattr(reason, "strerror", None) or reason)
