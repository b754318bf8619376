"""A game that a person has won against a level, and a device on which some have climbed."""

import json
import random
from pathlib import Path

CLIMB = Path(__file__).parent.parent / "samples" / "climb-v1.json"


def with_a_stored_climb(device):
    device.context.add_init_script(f"localStorage['burgernight:climb'] ??= {json.dumps(CLIMB.read_text('utf-8'))}")
    return device


def won_by_ann(host, bot, **rules):
    """She plays differently each time, since a host may give every table the same luck."""
    rng = random.Random(0)
    while True:
        table = host.new_table("dice", [{"name": "Ann"}, {"bot": bot}], rules={"target": 10, **rules})
        while not (seen := table.look(0))["over"]:
            if actions := seen["actions"]:
                stops = "stop" in actions and seen["view"]["points"] >= rng.randint(3, 12)
                table.act(0, seen["step"], "stop" if stops else actions[0])
        if seen["result"]["winners"] == [0]:
            return table
