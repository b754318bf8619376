"""web/lib/dom.js on its own."""

import random
from itertools import pairwise

import pytest

# It asks no host for anything.
pytestmark = pytest.mark.server_only

_FOCUS_AFTER = """async (after) => {
  const { h, renderKeepingFocus } = await import("./lib/dom.js");
  const parent = document.body.appendChild(document.createElement("div"));
  const buttons = (keys) => [...keys].map((key) => h("button", { key, class: { suggested: key === "S" } }, key));
  renderKeepingFocus(parent, buttons("abc"));
  parent.children[1].focus();
  renderKeepingFocus(parent, buttons(after));
  return document.activeElement.textContent;
}"""


def test_a_ready_made_node_survives_a_move_into_a_new_child(new_device):
    page = new_device().open()
    drawn = page.evaluate(
        """async () => {
          const { h, render } = await import("./lib/dom.js");
          const parent = document.createElement("div"), node = document.createElement("hr");
          render(parent, node, "old");
          render(parent, h("section", null, node));
          return parent.innerHTML;
        }"""
    )
    assert drawn == "<section><hr></section>"


def test_keyed_children_keep_their_elements_through_any_change_of_order(new_device):
    choices = random.Random(1)
    orders = [choices.sample("abcdef", choices.randint(0, 6)) for _ in range(200)]
    seen = (
        new_device()
        .open()
        .evaluate(
            """async (orders) => {
          const { h, render } = await import("./lib/dom.js");
          const parent = document.createElement("ul");
          return orders.map((order) => {
            const before = new Map([...parent.querySelectorAll("li")].map((item) => [item.textContent, item]));
            render(parent, "(", order.map((key) => h("li", { key }, key)), ")");
            const kept = [...parent.children].filter((item) => before.get(item.textContent) === item);
            return [parent.textContent, kept.map((item) => item.textContent)];
          });
        }""",
            orders,
        )
    )
    assert seen == [
        [f"({''.join(order)})", [key for key in order if key in before]] for before, order in pairwise([[], *orders])
    ]


def test_the_focus_stays_on_its_control_or_goes_to_the_likeliest_next(new_device):
    page = new_device().open()
    expected = {"abc": "b", "bca": "b", "cab": "b", "cb": "b", "ac": "a", "aSc": "S"}
    assert {after: page.evaluate(_FOCUS_AFTER, after) for after in expected} == expected


def test_an_update_leaves_a_field_its_caret_and_takes_no_focus_from_elsewhere(new_device):
    found = (
        new_device()
        .open()
        .evaluate(
            """async () => {
          const { h, renderKeepingFocus } = await import("./lib/dom.js");
          const [one, other] = [0, 1].map(() => document.body.appendChild(document.createElement("div")));
          renderKeepingFocus(one, h("input", { value: "burger" }));
          const field = one.firstChild;
          field.focus();
          field.setSelectionRange(2, 2);
          renderKeepingFocus(one, [h("p", null, "A problem"), h("input", { value: "burger" })]);
          renderKeepingFocus(other, h("button.suggested"));
          return [document.activeElement === field, field.selectionStart];
        }"""
        )
    )
    assert found == [True, 2]
