"""Everything that is kept: games step by step, the box and a few settings, in one SQLite file."""

from companion.storage.folder import JournalError
from companion.storage.journal import LOG_LENGTH, Began, Journal, Marks, Step, Via

__all__ = ["LOG_LENGTH", "Began", "Journal", "JournalError", "Marks", "Step", "Via"]
