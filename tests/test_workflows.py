"""The GitHub workflows, as far as they can be checked away from GitHub."""

import shutil
import subprocess
from pathlib import Path

from tests.server.databases import require

ROOT = Path(__file__).parent.parent


def test_actionlint_passes_the_pages_workflow_and_would_notice_a_mistake():
    found = shutil.which("actionlint") or shutil.which("actionlint", path=ROOT / ".venv" / "actionlint" / "bin")
    command = [require(found, "actionlint"), "-"]

    def complaints(workflow):
        done = subprocess.run(command, input=workflow, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    workflow = (ROOT / ".github" / "workflows" / "pages.yml").read_text("utf-8")
    assert complaints(workflow) == (0, "")
    assert '"pyton-version" is not defined' in complaints(workflow.replace("python-version", "pyton-version"))[1]
