"""Sets up .venv in the checkout from the lock files, with nothing but Python's own library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements-dev.lock"


def run(*arguments: str | Path) -> None:
    """Run Python in the venv, and stop if it fails."""
    if status := subprocess.run([PYTHON, *arguments], cwd=ROOT).returncode:
        sys.exit(status)


def _make_venv() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("quest-companion needs Python 3.11 or later.")
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make a venv. On Debian or Ubuntu: sudo apt install python3-venv")


def install(name: str, *arguments: str | Path) -> None:
    """pip install, unless that was done under this name and no file that says what to install has changed since."""
    files = [ROOT / "pyproject.toml", *(path for path in arguments if isinstance(path, Path) and path.is_file())]
    digest = hashlib.sha256(b"".join([bytes(ROOT), *(path.read_bytes() for path in files)])).hexdigest()
    stamp = VENV / f"installed-{name}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    if not any(VENV.glob("installed-*")):
        _make_venv()
    print(f"Installing {name} into {VENV} ...", flush=True)
    run("-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)
    stamp.write_text(digest)


def install_product() -> None:
    install("quest-companion", "--constraint", LOCK, "--editable", ROOT)
