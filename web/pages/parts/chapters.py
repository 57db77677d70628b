"""Lines of the rules reference that hold in both games."""

from web.pages.texts import _


def charity() -> str:
    return _("Keep five cards. The rest go to the lowest player, or are discarded if nobody is lower than you.")


def escape() -> str:
    return _("Roll a die for each monster. With 5 or more you escape, and with less you suffer its Bad Stuff.")
