"""The one writer: a command comes in, is saved, and then everyone is told."""

from companion.table.table import Table
from companion.table.view import View
from companion.table.writer import Sender

__all__ = ["Sender", "Table", "View"]
