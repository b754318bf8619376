"""`burgernight` as the docs' examples get it: a server listens on loopback at a free port, and stops once it is open."""

import subprocess
import sys

from burgernight.cli import main

if __name__ == "__main__":
    words = sys.argv[1:]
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
