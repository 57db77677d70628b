"""The real command in a process of its own, on loopback."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CODE = "TEST42"


@contextmanager
def serving(data_dir: Path, *options: str) -> Iterator[tuple["subprocess.Popen[str]", str]]:
    """The process, once it is ready, and its address. It is killed when the block ends."""
    command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0", "--code", CODE]
    command += ["--data-dir", str(data_dir), "--camera", "none", "--buttons", "none", *options]
    as_installed = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=as_installed) as process:
        try:
            assert process.stdout
            first_line = process.stdout.readline()
            if "http" not in first_line:
                raise RuntimeError("the service did not start")
            yield process, first_line.split()[-1].removesuffix("/table")
        finally:
            process.kill()
