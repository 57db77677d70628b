"""What a press of the four buttons, or of their keys on a keyboard, does."""

from collections.abc import Callable

from companion.rules.model.commands import Undo
from companion.table.menu import BACK, POWER, POWER_OFF, Button, Cursor, Gesture, Submenu
from companion.table.table import Table
from companion.table.writer import Sender


def press(table: Table, button: Button, gesture: Gesture = "tap", power_off: Callable[[], None] | None = None) -> None:
    """Raises Refusal as `Table.submit` does. Only a caller that gives `power_off` can shut down."""
    with table.writing:
        view = table.view
        path, entry = view.cursor.path, view.entries[view.highlight]
        if gesture == "long_hold":
            table.show(cursor=Cursor((POWER,)))
        elif gesture == "hold" or view.cursor.shows_code:
            table.show(cursor=Cursor(shows_code=gesture == "hold"))
        elif button in ("previous", "next"):
            table.show(cursor=Cursor(path, view.highlight + (1 if button == "next" else -1)))
        elif path and (button == "undo" or entry == BACK):
            table.show(cursor=Cursor(path[:-1]))
        elif button == "undo":
            table.submit(Undo(), Sender("buttons"))
        elif entry == POWER_OFF:
            table.show(cursor=Cursor())
            if power_off:
                power_off()
        elif isinstance(entry, Submenu):
            table.show(cursor=Cursor((*path, entry), None if entry.kind == "new_game" else 1))
        else:
            table.submit(entry, Sender("buttons"))
