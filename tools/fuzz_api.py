"""Runs schemathesis against a scratch server on loopback: python -m tools.fuzz_api [--publish] [EXAMPLES]

With --publish it only writes docs/openapi.json.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.drivers.players import CODE, Players
from tools.process import serving

PUBLISHED = Path(__file__).parents[1] / "docs" / "openapi.json"


def fuzz(players: Players, examples: int, scratch: str) -> int:
    """The exit status of schemathesis. The endless event stream and the change of code would each end the run."""
    players.lay_out(6, rooms=[(1, 0), (0, 1)])
    players.monster((1, 0))
    players.place("blue", (1, 0))
    players.do("start_turn", player="blue")
    command = [sys.executable, "-m", "schemathesis.cli", "run", str(PUBLISHED), "--url", players.url, "--seed", "1"]
    command += ["--header", f"Authorization: Bearer {CODE}", "--max-examples", str(examples)]
    command += ["--checks", "not_a_server_error,status_code_conformance,response_schema_conformance"]
    command += ["--exclude-path", "/api/events", "--exclude-path", "/api/code", "--phases", "coverage,fuzzing"]
    return subprocess.run(command, cwd=scratch).returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (_, url):
        if "--publish" in sys.argv:
            PUBLISHED.write_text(json.dumps(Players(url).call("/api/openapi.json"), indent=1) + "\n")
        else:
            sys.exit(fuzz(Players(url), int(sys.argv[1]) if len(sys.argv) > 1 else 1000, folder))
