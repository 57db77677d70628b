"""Runs inside a root, from rig.service if it is booted: the checks named in /share/checks, in order, into a log."""

import re
import signal
import subprocess
import sys
import traceback
from pathlib import Path

import arm64_checks
import device_checks
import installer_checks
import upgrade_checks
from appliance import OUT

STAGES = {"vm": device_checks, "upgrade": upgrade_checks, "arm64": arm64_checks}


def main() -> None:
    name, wanted = Path("/share/checks").read_text().split()
    if sys.argv[1:] == ["prepare"]:
        if name == "vm":
            device_checks.plug_in_devices()
        return
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The last check shuts the machine down.
    stage = STAGES.get(name.partition("-")[0], installer_checks)
    checks = [check for check in stage.CHECKS if re.search(wanted, check.__name__)]
    with (OUT / f"{name}-journal.log").open("w") as journal:
        subprocess.Popen(["journalctl", "--boot", "--follow", "--no-tail"], stdout=journal)
    failed = 0
    with (OUT / f"{name}.log").open("w", buffering=1) as log:
        for check in checks:
            try:
                print(f"ok    {check.__name__}: {check()}", file=log)
            except Exception:
                failed += 1
                print(f"FAIL  {check.__name__}\n{traceback.format_exc(limit=-3)}", file=log)
        print(f"{name}: {len(checks) - failed} passed, {failed} failed", file=log)


if __name__ == "__main__":
    main()
