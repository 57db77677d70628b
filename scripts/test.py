"""Sets everything up, browsers included, and runs the tests: python3 scripts/test.py [PYTEST OPTIONS]"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import LOCK, PYTHON, ROOT, install, install_product, run

PACKAGES = {
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
}
"""The programs that the browser tests run, and Debian's package of each."""
FONTS = {"quicksand": "fonts-quicksand", "dejavu": "fonts-dejavu-core"}
"""The Pi's font and the usual stand-in, which the layouts are tested in, by their folders."""


def missing_packages() -> list[str]:
    fonts = [package for folder, package in FONTS.items() if not Path("/usr/share/fonts/truetype", folder).exists()]
    return [package for program, package in PACKAGES.items() if not shutil.which(program)] + fonts


def install_browsers() -> None:
    """The system's packages, where that needs no password. Failing that, Chromium is Playwright's."""
    if missing_packages() and shutil.which("apt-get") and os.geteuid() == 0:
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"])
        for package in missing_packages():  # One by one, as not every system has them all.
            lean = [] if package == "chromium" else ["--no-install-recommends"]
            subprocess.run(["apt-get", "install", "-y", "-qq", *lean, package], env=environment)
    if not shutil.which("chromium") and subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("No browser could be installed. Install Chromium so that `chromium` is on PATH, and run this again.")
    if others := [package for package in missing_packages() if package != "chromium"]:
        print(f"Some browser tests need: sudo apt install {' '.join(others)}", flush=True)


def set_up() -> None:
    install("development-tools", "--requirement", LOCK)
    install("picamera2", "--no-deps", "--requirement", ROOT / "tests" / "hardware" / "requirements.txt")
    install_product()
    install_browsers()


if __name__ == "__main__":
    set_up()
    if sys.argv[1:] != ["--set-up-only"]:
        run("-m", "pytest", "--numprocesses", str(min(4, os.cpu_count() or 1)), "--dist", "worksteal", *sys.argv[1:])
