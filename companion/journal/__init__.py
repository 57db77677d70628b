"""Everything that is kept: games step by step, the box and a few settings, in one SQLite file."""

from companion.journal.files import JournalError
from companion.journal.store import Journal, Marks, Step, Via

__all__ = ["Journal", "JournalError", "Marks", "Step", "Via"]
