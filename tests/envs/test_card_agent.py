import runpy
import shutil
from pathlib import Path

from burgernight import play_match


def test_a_little_of_the_examples_training_makes_a_bot_that_beats_random(tmp_path):
    file = shutil.copy(Path(__file__).parents[2] / "examples" / "card_agent.py", tmp_path)
    runpy.run_path(str(file))["train"](3)
    assert play_match("cards", [file, "random"], 10, seed=1)[0] >= 0.8
