"""Everything that is kept: games step by step, the box and a few settings, in one SQLite file."""

from companion.storage.folder import JournalError
from companion.storage.journal import LOG_LENGTH, Began, Journal, Revisions, Step, Via
from companion.storage.losses import Loss, Recovery

Marks = Revisions

__all__ = ["LOG_LENGTH", "Began", "Journal", "JournalError", "Loss", "Marks", "Recovery", "Revisions", "Step", "Via"]
