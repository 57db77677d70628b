"""Sets everything up, a browser included, and runs the tests: python3 scripts/test.py [PYTEST OPTIONS]"""

import os
import shutil
import subprocess
import sys

from environment import LOCK, PYTHON, ROOT, install, install_product, run


def install_browser() -> None:
    """Chromium from PATH if it is there; else the system's package where that needs no password; else Playwright's."""
    if shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", "chromium"], env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        )
    if not shutil.which("chromium") and subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("No browser could be installed. Install Chromium so that `chromium` is on PATH, and run this again.")


def set_up() -> None:
    install("development-tools", "--requirement", LOCK)
    install("picamera2", "--no-deps", "--requirement", ROOT / "tests" / "hardware" / "requirements.txt")
    install_product()
    install_browser()


if __name__ == "__main__":
    set_up()
    if sys.argv[1:] != ["--set-up-only"]:
        run("-m", "pytest", "--numprocesses", str(min(4, os.cpu_count() or 1)), "--dist", "worksteal", *sys.argv[1:])
