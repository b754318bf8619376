"""A device is a browser context with one page. It notes every error, and every request to another host."""

import json
import os

from tests.browser.app import App

# Long enough for a busy machine. A shorter one shows a failure sooner.
PATIENCE_MS = 1000 * int(os.environ.get("BROWSER_SECONDS", "60"))
# For .ci/run, which has half an hour. docs/contributing.md says what this leaves out.
SHORTER = bool(os.environ.get("SHORTER_TESTS"))
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
LAPTOP = {"width": 1366, "height": 768}
TELEVISION = {"width": 1920, "height": 1080}

# A test clicks faster than any finger. To the page each click comes a second later, so that none is a double tap.
_UNHURRIED_CLICKS = """{
  let lag = 0;
  addEventListener("click", () => { lag += 1000; }, true);
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { configurable: true, get: () => performance.now() + lag });
}"""
# A screen stays until the next one has loaded, and a test must not touch it by mistake.
_NOTE_THE_OLD_SCREEN = """(address) => {
  window.oldScreen = location.href === address ? null : document.querySelector("#screen > *");
}"""


class Device:
    def __init__(self, browser, server, size=PHONE, hurried=True, **options):
        self.server = server
        motion = "reduce" if hurried else "no-preference"
        self.context = browser.new_context(viewport=size, reduced_motion=motion, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        if hurried:
            preferences = json.dumps(json.dumps({"speed": 1000, "sound": False}))
            self.context.add_init_script(f"localStorage['burgernight:preferences'] ??= {preferences}")
            self.context.add_init_script(_UNHURRIED_CLICKS)
        self.page = self.context.new_page()
        self._errors = []
        self._expected = []
        self.page.on("pageerror", lambda error: self._errors.append(f"{error}\n{error.stack}"))
        self.page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        self.page.on("request", lambda request: self._note_host(request.url))
        self.page.on("websocket", lambda socket: self._note_host(socket.url))

    def _note_host(self, url):
        if f":{self.server.port}/" not in url:
            self._errors.append(f"a request to {url}")

    def open(self, route=""):
        if isinstance(self.server, App):
            self.server.welcome(self.page)
        address = f"{self.server.url}/#/{route}"
        self.page.evaluate(_NOTE_THE_OLD_SCREEN, address)
        self.page.goto(address)
        self.page.wait_for_function("() => !window.oldScreen?.isConnected")
        return self.page

    def sit(self, table, *seats):
        """Open the seats' private links, as a player who was sent them would."""
        for seat in seats:
            self.open(f"t/{table.id}/seat/{table.tokens[seat]}")
            self.page.wait_for_url(f"**/#/t/{table.id}")
            self.page.wait_for_selector(".play, .lobby, .finished")
        return self.page

    def expect_errors(self, *fragments):
        """Chromium logs each refused request and lost connection as an error. A test that causes some says so."""
        self._expected += fragments

    @property
    def errors(self):
        """An expected error may be logged after the test has named it, as when a page outlives its server."""
        return [error for error in self._errors if not any(fragment in error for fragment in self._expected)]
