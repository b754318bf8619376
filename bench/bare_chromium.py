"""A Chromium that is only told where to click. Playwright watches the network and every worker, which costs memory."""

import contextlib
import json
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Self

import httpx
import psutil
from websockets.sync.client import connect

from tests.browser.chromium import launch_options
from tests.serving import wait_until

_FLAGS = ("--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-port=0", "--window-size=500,1000")
# So that no touch is taken for a double tap.
_SECONDS_A_TOUCH = 0.55


class BareChromium:
    """It has as much of Playwright's Page as a PagePlayer uses."""

    def __init__(self, folder: Path, url: str) -> None:
        options = launch_options()
        command = [options["executable_path"], *options["args"], *_FLAGS, f"--user-data-dir={folder}", url]
        (told := folder / "DevToolsActivePort").unlink(missing_ok=True)
        self._process = psutil.Popen(command, stderr=subprocess.DEVNULL)
        port = wait_until(lambda: told.exists() and told.read_text().split())[0]

        def find_page() -> str | None:
            tabs = httpx.get(f"http://127.0.0.1:{port}/json", trust_env=False).json()
            return next((tab["webSocketDebuggerUrl"] for tab in tabs if tab["title"] == "Burger Night"), None)

        self._socket = connect(wait_until(find_page), proxy=None)
        self.mouse = _Mouse(self)
        self.most_bytes = 0
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()
        self._process.terminate()
        self._process.wait()

    def _watch_memory(self) -> None:
        while self._process.is_running():
            with contextlib.suppress(psutil.Error):
                tabs = [each for each in self._process.children(True) if "--type=renderer" in " ".join(each.cmdline())]
                self.most_bytes = max([self.most_bytes, *(tab.memory_full_info().uss for tab in tabs)])
            time.sleep(0.5)

    def send(self, method: str, **parameters: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        return json.loads(self._socket.recv())["result"]

    def evaluate(self, function: str, argument: object = None) -> Any:
        call = f"({function})({json.dumps(argument)})"
        answer = self.send("Runtime.evaluate", expression=call, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for_timeout(self, milliseconds: float) -> None:
        time.sleep(milliseconds / 1000)

    def wait_for(self, selector: str) -> None:
        wait_until(lambda: self.evaluate("(wanted) => !!document.querySelector(wanted)", selector), 600)

    def click(self, selector: str) -> None:
        self.wait_for(selector)
        self.evaluate("(wanted) => document.querySelector(wanted).click()", selector)


class _Mouse:
    def __init__(self, page: BareChromium) -> None:
        self._page = page

    def click(self, x: float, y: float) -> None:
        for kind in ("mousePressed", "mouseReleased"):
            self._page.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        time.sleep(_SECONDS_A_TOUCH)
