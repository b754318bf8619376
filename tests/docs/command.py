"""`burgernight` as the docs' examples get it. A server stays on loopback and stops once open, and long runs are cut."""

import subprocess
import sys

from burgernight.cli import main

if __name__ == "__main__":
    words = sys.argv[1:]
    if words[:2] == ["deck", "report"] or words[:1] == ["simulate"]:
        words.append("--games=12")
    if words[:2] == ["deck", "tune"]:
        words.append("--seconds=1")
    serves = not words or words[0] == "serve" or words[0].startswith("-")
    if not serves or {"--help", "-h", "--version"} & set(words):
        main(words)
    command = [sys.executable, "-m", "burgernight", *words, "--host=127.0.0.1", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        for line in server.stderr:
            print(line, end="", file=sys.stderr)
            if "Press Ctrl-C" in line:
                server.terminate()
                sys.exit(0)
    sys.exit(server.returncode or 1)
