"""The way to all other panels."""

from companion.table.actions.fights import undecided
from web.pages.markup import art, icon
from web.pages.part import Part, Parts
from web.pages.screen import Screen
from web.pages.taps import opens
from web.pages.texts import _
from web.pages.widgets import Button


class MenuPanel(Part, template="panels/menu.html"):
    buttons: Parts


def present(screen: Screen) -> MenuPanel:
    entries = [
        *(_in_a_game(screen) if screen.view.game else []),
        ("rules", "book", _("Rules")),
        ("box", "chest", _("The box")),
        ("teach", "card", _("Teach the box")),
        ("new", "plus", _("New game")),
        ("games", "save", _("Saved games")),
        ("join", "qr", _("Invite a phone")),
        ("camera", "camera", _("Camera and buttons")),
        ("settings", "sliders", _("Settings")),
    ]
    buttons = [Button(label, opens(panel), icon(picture)) for panel, picture, label in entries]
    if screen.view.game:
        buttons.append(Button(_("Who are you?"), opens("me"), art("pawn-blue"), "phone-only"))
    return MenuPanel(tuple(buttons))


def _in_a_game(screen: Screen) -> list[tuple[str, str, str]]:
    return [
        ("seats", "people", _("Players")),
        *((way.panel, way.icon, way.label) for way in screen.own.doorways()),
        *([("fight", "sword", _("This fight"))] if undecided(screen.play) else []),
        ("log", "scroll", _("Log")),
        ("summary", "chart", _("Levels over time")),
    ]
