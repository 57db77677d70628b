"""A log in the data folder, which outlasts pulling the plug, stays small, and can be shown to strangers.

Any text that is filled into a message or carried by an exception might be somebody's name, so only numbers and the
words of the system, of the drivers and of a recovery are written. The console gets everything.
"""

import faulthandler
import logging
import os
import queue
import sqlite3
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

import cv2

from companion.rules.model.refusals import Refusal
from companion.storage import Recovery
from hardware.faults import DeviceError

log = logging.getLogger(__name__)

NAME = "log.txt"
MAX_BYTES = 128 * 1024
"""Of each of two files."""
MAX_WAITING = 200
REPEAT_SECONDS = 60
"""A fault in every frame would otherwise wear the card, and push everything else out."""


def _cause(error: BaseException) -> str:
    kind = type(error).__name__
    match error:
        case Refusal():
            return f"{kind}: {error.code}"
        case OSError():
            return f"{kind}: {error.strerror}"
        case DeviceError() | sqlite3.Error() | cv2.error():
            return f"{kind}: {error}"
    return kind


def _told(value: object, record: logging.LogRecord) -> object:
    if isinstance(value, BaseException):
        return _cause(value)
    return value if isinstance(value, int | float | Recovery | None) or record.name.startswith("hardware.") else "…"


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.msg if isinstance(record.msg, str) else _told(record.msg, record)
        if record.args and not isinstance(record.args, Mapping):
            message = str(message) % tuple(_told(value, record) for value in record.args)
        lines = [f"{record.levelname} {record.name}: {message}"]
        error = record.exc_info and record.exc_info[1]
        while error:
            frames = traceback.extract_tb(error.__traceback__)
            lines += [f"  {_cause(error)}", *(f"    {Path(at.filename).name}:{at.lineno} {at.name}" for at in frames)]
            error = error.__cause__ or error.__context__
        return "\n".join(lines)


class _Durable(RotatingFileHandler):
    def __init__(self, file: Path) -> None:
        super().__init__(file, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="replace")
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._written_at: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        now = record.created
        self._written_at = {text: at for text, at in self._written_at.items() if 0 <= now - at < REPEAT_SECONDS}
        if record.levelno < logging.WARNING or record.msg not in self._written_at:
            self._written_at[record.msg] = now
            super().emit(record)
            self._sync()

    def _sync(self) -> None:
        if not self.stream or self.stream.closed:  # A full disk may have left it so.
            faulthandler.disable()  # Its descriptor may be another file's by the time of a crash.
            return
        faulthandler.enable(self.stream)  # A crash, or the watchdog, then leaves each thread's place here.
        with suppress(OSError):
            os.fsync(self.stream.fileno())

    def close(self) -> None:
        with suppress(OSError):  # What a full disk did not take is lost, and must not hide another failure.
            super().close()


class _Waiting(QueueHandler):
    def __init__(self) -> None:
        self.waiting: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
        super().__init__(self.waiting)
        self.setFormatter(_Discreet())

    def enqueue(self, record: logging.LogRecord) -> None:
        if self.waiting.qsize() < MAX_WAITING:  # More means a disk that hangs.
            self.waiting.put(record)

    def note(self, text: str, error: Exception | None = None) -> None:
        """For the file alone."""
        cause = (type(error), error, error.__traceback__) if error else None
        self.handle(log.makeRecord(log.name, logging.INFO, __file__, 0, text, (), cause))


def _log_dead_thread(failure: threading.ExceptHookArgs) -> None:
    log.error("A thread has died.", exc_info=failure.exc_value)


@contextmanager
def keeping_log(data_dir: Path) -> Iterator[None]:
    """Until the block ends. Lines are written on a thread of their own, since a card can take long to sync."""
    handler = _Waiting()
    with ExitStack() as stack:
        with suppress(OSError):  # Opening the journal will say what is wrong with the folder.
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            listener = QueueListener(handler.waiting, stack.enter_context(closing(_Durable(data_dir / NAME))))
            stack.callback(faulthandler.disable)
            listener.start()
            stack.callback(listener.stop)
        logging.getLogger().addHandler(handler)
        stack.callback(logging.getLogger().removeHandler, handler)
        stack.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = _log_dead_thread
        handler.note("Starting.")
        try:
            yield
        except Exception as error:
            handler.note("Failed.", error)
            raise
        handler.note("Stopped.")


def recent(data_dir: Path) -> str:
    """All that is kept, oldest first."""
    text = ""
    for file in (data_dir / f"{NAME}.1", data_dir / NAME):
        try:
            text += file.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            pass
        except OSError as error:
            text += f"A part of the log cannot be read: {error.strerror}.\n"
    return text
