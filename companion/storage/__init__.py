"""Everything that is kept: games step by step, the box and a few settings, and the files that carry them elsewhere."""

from companion.storage.entries import MAX_FILE
from companion.storage.folder import JournalError
from companion.storage.journal import LOG_LENGTH, Began, Edit, Journal, Revisions
from companion.storage.losses import DataLoss, Recovery
from companion.storage.steps import Step, Via

__all__ = [
    "LOG_LENGTH",
    "MAX_FILE",
    "Began",
    "DataLoss",
    "Edit",
    "Journal",
    "JournalError",
    "Recovery",
    "Revisions",
    "Step",
    "Via",
]
