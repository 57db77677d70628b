"""Laying drawn components in the tray, for the real reader."""

import random
from functools import cache

from companion.rules.model.facts import ARROW
from hardware.frames import Frame
from vision.cards.drawing import draw_card, draw_tile, scatter
from vision.dice.tray import draw_tray
from vision.pixels import resized

STILL = 1280, 960
"""Pixels."""


def drawn(component):
    """Its picture, and a tile's arrows. A room's icons are not printed, so they are always tapped."""
    facts, words = component.facts, [paragraph for paragraph, _ in component.says]
    if component.kind != "room":
        style = 0 if component.kind in ("monster", "curse", "race", "class", "enhancer") else 1
        return draw_card({"kind": component.kind, "name": component.name, **facts}, "\n".join(words), style), []
    if search := facts["search"]:
        words.append("No Search." if search == "none" else f"{search:+} to Search.")
    sides = {str(colour): facts[fact.name] for colour, fact in ARROW.items() if facts[fact.name] != "none"}
    return draw_tile(component.name, sides, " ".join(words))


@cache
def _empty_tray():
    return resized(draw_tray([], 0), *STILL)


class Unseen(Exception):
    """The camera made no card of it."""


class Tray:
    def __init__(self, server, seed):
        self._table, self._loop, self._chance = server.table, server.run.camera_loop, random.Random(seed)
        self._table.report(camera="ready")

    def show(self, component):
        """At any angle, in place of the last. Gives its draft once read, or None if it answered the prompt."""
        earlier = {draft.id for draft in self._table.view.drafts.all}
        before = self._table.view
        picture = scatter(_empty_tray(), [drawn(component)[0]], self._chance.getrandbits(32))
        self._loop.see(Frame(picture, is_throw=True))
        view = self._table.view
        if view.position is before.position and {draft.id for draft in view.drafts.all} <= earlier:
            raise Unseen(component.name)
        while any(draft.stage == "waiting" for draft in view.drafts.all):
            view = self._table.wait(view, timeout=1)
        return next((draft for draft in view.drafts.all if draft.id not in earlier), None)
