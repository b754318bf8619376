"""Playing through the page as a person would: by what the table lights up, never by asking the server."""

import random
import time

# What to touch, most urgent first. Each is a selector and how often to take it when it is there.
_HABITS = [
    ["dialog[open] .buttons .button:last-child:not(.primary)", 0.5],
    ["dialog[open] .suggested", 1],
    ["dialog[open] .icon-button", 1],
    [".curtain", 1],
    [".bell.live", 0.4],
    [".special.live", 0.3],
    [".way.live", 1],
    [":is(dice-board, cards-board) .suggested:is(.live, .end-turn)", 1],
    [":is(dice-board, cards-board) :is(.end-turn.live, .ticket.live)", 1],
]

_FIND = """async ([habits, luck]) => {
  await new Promise((resolve) => setTimeout(resolve, 0));
  if (document.querySelector(".ending")) return "over";
  if (document.querySelector(".sending") || !document.querySelector(".bar.yours")) return null;
  for (const [selector, chance] of habits) {
    const found = luck.pop() < chance ? [...document.querySelectorAll(selector)] : [];
    if (!found.length) continue;
    const target = found[Math.floor(luck.pop() * found.length)];
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = target.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (!target.contains(document.elementFromPoint(x, y))) throw new Error(`${selector} is covered`);
    window.wanted = target;
    return [x, y];
  }
  return null;
}"""


class PagePlayer:
    def __init__(self, page, seed=1, keyboard=False):
        self.page = page
        self.random = random.Random(seed)
        self.keyboard = keyboard
        self.touches = 0
        self.finished = False

    def touch_something(self):
        """Whether there was anything to touch."""
        found = self.page.evaluate(_FIND, [_HABITS, [self.random.random() for _ in range(12)]])
        self.finished = found == "over"
        if found is None or self.finished:
            return False
        if self.keyboard:
            self._tab_there_and_press()
        else:
            self.page.mouse.click(*found)
        self.touches += 1
        return True

    def _tab_there_and_press(self):
        for _ in range(80):
            here, gone, behind = self.page.evaluate(
                """[document.activeElement === wanted, !wanted.isConnected,
                    document.activeElement.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING]"""
            )
            if here:
                self.page.keyboard.press("Enter")
            if here or gone:
                return
            self.page.keyboard.press("Shift+Tab" if behind else "Tab")
        raise AssertionError("The keyboard cannot reach " + self.page.evaluate("wanted.outerHTML"))


def play(players, until=lambda: False):
    """Until every player sees the end screen, or `until` holds."""
    last_touch = time.monotonic()
    while not until() and not all(player.finished for player in players):
        touched = [player.touch_something() for player in players]
        if any(touched):
            last_touch = time.monotonic()
        else:
            players[0].page.wait_for_timeout(15)
        assert time.monotonic() - last_touch < 90, "nobody has anything to touch"
        assert sum(player.touches for player in players) < 3000, "the game does not end"
