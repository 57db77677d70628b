"""The one writer: a command comes in, is saved, and then everyone is told."""

from companion.table.table import Sender, Table
from companion.table.view import View

__all__ = ["Sender", "Table", "View"]
