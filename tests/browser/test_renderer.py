"""web/lib/dom.js on its own."""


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
