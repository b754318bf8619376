"""Taps at exact times, so that no test of timing races a busy machine."""

import json

_STOP_THE_CLOCK = """() => {
  window.clock = performance.now() + 1e7;
  performance.now = () => clock;
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { configurable: true, get: () => clock });
}"""
_CAUGHT_UP = """() => {
  const screen = document.querySelector("table-screen");
  return !document.querySelector(".sending, [data-sent]") && screen.table.version === screen.connection.latest.version;
}"""
A_WHILE_MS = 2000


def at_speed(device, speed, **more):
    preferences = json.dumps(json.dumps({"speed": speed, "sound": False, **more}))
    device.context.add_init_script(f"localStorage['burgernight:preferences'] = {preferences}")
    return device


class Finger:
    """The page's clock moves only when it taps. Animation runs in real time."""

    def __init__(self, page):
        self.page = page
        self.point = None
        page.evaluate(_STOP_THE_CLOCK)

    def tap(self, selector, after=A_WHILE_MS):
        target = self.page.locator(selector).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self._press(after, 0)

    def tap_again(self, after):
        """On whatever is there now, and not quite on the same spot."""
        self._press(after, 5)

    def press_enter(self, after):
        self.page.evaluate("ms => { clock += ms }", after)
        self.page.keyboard.press("Enter")

    def _press(self, after, drift):
        self.page.evaluate("ms => { clock += ms }", after)
        self.page.mouse.click(self.point[0] + drift, self.point[1] - drift)


def wait_until_shown(page):
    page.wait_for_function(_CAUGHT_UP)
