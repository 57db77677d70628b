import logging
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from companion.runtime import log_file
from companion.runtime.log_file import keeping_log, recent
from companion.storage import DataLoss, Recovery

log = logging.getLogger("companion.anywhere")

CRASH = """
import logging, os, pathlib, resource, sys, time
from companion.runtime.log_file import keeping_log, recent
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
def hangs_here():
    os.abort()
with keeping_log(folder := pathlib.Path(sys.argv[1])):
    logging.warning("The last words.")
    while "last words" not in recent(folder):
        time.sleep(0.01)
    hangs_here()
"""


def test_a_process_that_is_struck_down_leaves_its_last_lines_and_its_place(tmp_path):
    subprocess.run([sys.executable, "-c", CRASH, tmp_path], timeout=120)
    with keeping_log(tmp_path):
        pass
    text = recent(tmp_path)
    assert text.index("The last words.") < text.index("hangs_here") < text.index("Stopped.")


def test_the_log_stays_small_and_keeps_the_newest(tmp_path, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_BYTES", 500)
    with keeping_log(tmp_path):
        for number in range(60):
            log.warning("Line %d.", number)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 1000
    assert "Line 59." in recent(tmp_path) and "Line 0." not in recent(tmp_path)


def test_what_a_recovery_lost_is_written(tmp_path):
    with keeping_log(tmp_path):
        log.warning("%s", Recovery(("journal.sqlite",), gone=(DataLoss("steps", 3),)))
    assert "3 of the steps" in recent(tmp_path)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It stands in for a full card.")
def test_a_full_card_does_not_hide_why_the_service_ended(tmp_path):
    (tmp_path / log_file.NAME).symlink_to("/dev/full")
    with pytest.raises(ZeroDivisionError), keeping_log(tmp_path):
        raise ZeroDivisionError


def test_a_thread_that_dies_leaves_its_place(tmp_path):
    def dies_here():
        raise KeyError("Zelda")

    with keeping_log(tmp_path):
        (thread := threading.Thread(target=dies_here)).start()
        thread.join()
    assert "KeyError" in recent(tmp_path) and "dies_here" in recent(tmp_path) and "Zelda" not in recent(tmp_path)


def test_a_fault_in_every_frame_is_written_once(tmp_path):
    with keeping_log(tmp_path):
        for _ in range(50):
            log.error("A frame could not be handled.")
    assert recent(tmp_path).count("A frame") == 1
