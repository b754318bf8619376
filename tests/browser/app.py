"""The app as a host of tables, with as much of Server as the tests for one device use."""

import contextlib
import functools
import http.server
import threading

import httpx
import pytest

from tests.serving import Host

PREFIX = "/games/burger-night"
# Copying all of the app to each device takes time, so it waits for `allowOffline()`. tests/device/ is about that.
_KEEP_OFFLINE_LATER = """{
  const allowed = new Promise((resolve) => { window.allowOffline = resolve });
  const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
  navigator.serviceWorker.register = (script) => allowed.then(() => register(script));
}"""
# The engine itself, so that a test's own requests are not among those that it notes or holds back.
_ASK = """async ([method, path, tokens, text]) => {
  const { engine } = await import("./device/engine.js");
  const response = await engine.ask(path, { method, tokens, body: text });
  return [response.status, await response.text()];
}"""
_TAKE_OUT = """async (ids) => {
  const { read, deleteTable } = await import("./device/database.js");
  const tables = await Promise.all(ids.map(async (id) => [id, await read(id)]));
  await Promise.all(ids.map(deleteTable));
  return JSON.stringify(tables);
}"""
_PUT_IN = """async (tables) => {
  const { add } = await import("./device/database.js");
  for (const [id, texts] of JSON.parse(tables)) await add(id, 1, texts, {});
}"""


class StaticHost(http.server.ThreadingHTTPServer):
    """Serves a folder under a path, with no special headers."""

    request_queue_size = 128

    def __init__(self, folder, port=0):
        class Files(http.server.SimpleHTTPRequestHandler):
            def translate_path(self, path):
                return super().translate_path(path.removeprefix(PREFIX)) if path.startswith(f"{PREFIX}/") else ""

            def handle(self):
                # A page may close in the middle of a download.
                with contextlib.suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", port), functools.partial(Files, directory=folder))
        self.port = self.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + PREFIX
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


def open_a_plain_file(page, url):
    """From there the app's modules can be used with no screen open."""
    page.goto(f"{url}/licences.txt")
    return page


class App(Host):
    """One test's tables, in its one device.

    A test makes tables before it opens the device, and starting Python twice a test would double its time. So until
    then they are in `spare_page()`, another copy of the app, which many tests share. Their pictures stay behind.
    """

    def __init__(self, static_host, spare_page):
        self.url, self.port = static_host.url, static_host.port
        self.http = httpx.Client(base_url=static_host.origin, transport=httpx.MockTransport(self._ask))
        self._spare_page = spare_page
        self._page = None
        self._made = []

    def _ask(self, request):
        tokens = request.headers.get("Authorization", "").split()[1:]
        path = request.url.raw_path.decode().removeprefix("/api/")
        page = self._page or self._spare_page()
        status, text = page.evaluate(_ASK, [request.method, path, tokens, request.content.decode()])
        answer = httpx.Response(status, text=text)
        if status == 201:
            self._made.append(answer.json()["id"])
        return answer

    def welcome(self, page):
        if self._page:
            assert page is self._page, "The app has one device. A test of several takes `server`, not `host`."
            return
        self._page = page
        if self._made:
            open_a_plain_file(page, self.url).evaluate(_PUT_IN, self._spare_page().evaluate(_TAKE_OUT, self._made))
        page.add_init_script(_KEEP_OFFLINE_LATER)


def one_on_the_app(first, *others):
    """Cases that differ only in the page. A server runs them all."""
    return [first, *(pytest.param(case, marks=pytest.mark.server_only) for case in others)]


# For a page of `open_a_plain_file`: gives the value of the last line of some Python, run with every part loaded.
RUN_PYTHON = """async (source) => {
  const { addNumPy, startPython } = await import("./device/python.js");
  const { python } = await startPython(["standard", "play", "files"], {});
  await addNumPy(python);
  return python.runPython(source);
}"""
