"""What a page asks of its host, met at web/lib/host.js, which is the same for a server and for the app."""

import json

_MEET = """async (pattern) => {
  const { host } = await import("./lib/host.js");
  const ask = host.ask;
  const met = { requests: [], holding: true, close: () => { host.ask = ask } };
  host.ask = (path, question) => {
    if (!new RegExp(pattern).test(`${question.method} ${path}`)) return ask(path, question);
    const { promise, resolve } = Promise.withResolvers();
    const answer = promise.then(() => ask(path, question));
    met.requests.push({ path, body: question.body, release: resolve, answer });
    if (!met.holding) resolve();
    return answer;
  };
  return met;
}"""
_SENT = """(met) => met.requests.map(({ path, body }) => [path, typeof body === "string" ? body : "{}"])"""
_ANSWER = """async ([ending, text]) => {
  const { host } = await import("./lib/host.js");
  const ask = host.ask;
  host.ask = async (path, question) => (path.endsWith(ending) ? new Response(text) : ask(path, question));
}"""


class Requests:
    """Notes each request whose method and path fit, and holds them all back until `release`.

    Unless a pattern is given, they are those that would change something.
    """

    def __init__(self, page, pattern="^(?!GET)"):
        self._met = page.evaluate_handle(_MEET, pattern)

    @property
    def bodies(self):
        return [json.loads(body) for _, body in self._met.evaluate(_SENT)]

    @property
    def made(self):
        sent = [(path.split("?")[0], json.loads(body)) for path, body in self._met.evaluate(_SENT)]
        return [body.get("action") or body.get("entry") or path.split("/")[-1] for path, body in sent]

    def release(self):
        self._met.evaluate("(met) => { met.holding = false; for (const each of met.requests) each.release() }")
        return self

    def let_through(self, number):
        """Only that one. Returns once it is answered."""
        self._met.evaluate("async ({ requests }, n) => { requests[n].release(); await requests[n].answer }", number)

    def close(self):
        self._met.evaluate("(met) => met.close()")


def answer_hints_with(page, hint):
    page.evaluate(_ANSWER, ["/hint", json.dumps(hint)])
