"""Which facts a component's form has, and what it starts from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, cast

from companion.rules.model import facts as f
from companion.rules.model.commands import ShownKind
from companion.rules.model.facts import Fact, Facts, Known, Value, kind_of
from companion.rules.model.pieces import Mode
from companion.table.filling import plain
from web.pages.parts.pictures import picture_of
from web.pages.screen import Screen

Some = tuple[Fact[Any], ...]


class Plan(NamedTuple):
    """A form from top to bottom. Each of `rows` has a chip for every value; each of the `rare` opens into such a row.

    `flags` and `gait` are ticked. A card's `last` fact is printed at its foot, so telling it also confirms the form.
    """

    rows: Some = ()
    flags: Some = ()
    gait: Some = ()
    icons: Some = ()
    bonuses: Some = ()
    rare: Some = ()
    last: Fact[Any] | None = None

    @property
    def facts(self) -> Some:
        last = (self.last,) if self.last else ()
        return *self.rows, *self.flags, *self.gait, *self.icons, *self.bonuses, *self.rare, *last


_ICONS, _BONUSES = (*f.ICON.values(), *f.SEX_ICON.values()), tuple(f.BONUS.values())
_CHASE = f.RUN_AWAY, f.SPARES_LEVEL, f.BAD_STUFF
PLANS = {
    "monster": Plan(
        rows=(f.LEVEL, f.DICE),
        flags=(f.SCARY, f.UNDEAD),
        gait=(f.SPEED, f.CONTRARY, f.SMASHES, *f.PASSES.values()),
        bonuses=_BONUSES,
        rare=_CHASE,
        last=f.TREASURES,
    ),
    "item": Plan(rows=(f.ITEM_BONUS, f.SLOT), flags=(f.BIG,), rare=(f.ONLY, f.NOT_FOR, f.RUN_AWAY), last=f.VALUE),
    "card": Plan(rows=(f.CARD_KIND, f.ITEM_BONUS), rare=(f.EXTRA_TREASURES, f.VALUE, f.SLOT, f.LASTS)),
    "room": Plan(icons=_ICONS, rows=(f.SEARCH, f.DEAL), flags=(f.DEAL_ONCE,)),
    "entrance": Plan(icons=_ICONS, rows=(*f.ENTRANCE_LINK.values(), f.DEAL), flags=(f.DEAL_ONCE,)),
    "general": Plan(rows=(*f.COST.values(), f.RANSACKED)),
}
READ_CARDS = {
    "one_shot": Plan(rows=(f.ITEM_BONUS, f.VALUE)),
    "enhancer": Plan(rows=(f.ITEM_BONUS, f.EXTRA_TREASURES)),
    **dict.fromkeys(("curse", "other"), Plan(rare=(f.SLOT, f.LASTS))),
}
CARD_GAME_MONSTER = Plan(rows=(f.LEVEL, f.LEVELS), flags=(f.UNDEAD,), bonuses=_BONUSES, rare=_CHASE, last=f.TREASURES)


@dataclass(frozen=True)
class Contents:
    """What a form starts from. `known.subject` is empty for a component that the box does not hold yet.

    A form that `confirms` shows the plain value of each unknown fact, and tells it. Any other leaves those unknown.
    One that `is_read` from a picture is only to be checked, so what is plain in it is folded away.
    """

    kind: str
    known: Known = field(default_factory=lambda: Known("", {}))
    mode: Mode = "quest"
    confirms: bool = True
    is_read: bool = False
    doubtful: frozenset[str] = frozenset()
    picture: str = ""
    """Its address."""
    arrows_at: str = ""
    """The address that tells which arrow a tap on the picture means."""
    has_expansion: bool = False

    @cached_property
    def plan(self) -> Plan:
        if self.kind == "monster" and self.mode == "cards":
            return CARD_GAME_MONSTER
        if self.kind == "card" and self.is_read:
            return READ_CARDS.get(self.known.get(f.CARD_KIND) or "", Plan())
        plan = PLANS.get(self.kind, Plan())
        if self.has_expansion or not (self.confirms or self.is_read) or any(map(self.known.get, f.SEX_ICON.values())):
            return plan
        return plan._replace(icons=tuple(icon for icon in plan.icons if icon in f.ICON.values()))

    @cached_property
    def defaults(self) -> Facts:
        """There is none for a Deal, which few rooms have and no rule waits for, nor for any fact of another card.

        An Item starts from the commonest bonus, as whoever enters one by hand seldom has one without.
        """
        if not self.confirms or self.kind not in ("room", "monster", "item"):
            return {}
        values = plain(cast("ShownKind", self.kind), self.mode)
        values |= {f.LEVELS.name: self._levels, f.ITEM_BONUS.name: f.ITEM_BONUS.likely or 0}
        names = (fact.name for fact in self.plan.facts if fact not in (f.DEAL, self.plan.last))
        return {name: values[name] for name in names if name in values and name not in self.known.facts}

    @property
    def _levels(self) -> int:
        """What the rules give for a kill while that number itself has not been told."""
        return 2 if self.known.get(f.SCARY) else 1

    def shown(self, fact: Fact[Any]) -> Value | None:
        follows = fact is f.LEVELS and f.SCARY.name in self.known.facts
        return self.known.facts.get(fact.name, self._levels if follows else self.defaults.get(fact.name))

    def is_plain(self, fact: Fact[Any]) -> bool:
        return self.shown(fact) in (None, fact.likely) and fact.name not in self.doubtful


def contents_of(screen: Screen, subject: str, *, confirms: bool) -> Contents:
    """For an entry of the box."""
    known, game = screen.view.box[subject], screen.view.game
    return Contents(
        kind=kind_of(known.subject),
        known=known,
        mode="cards" if known.get(f.GAME) == "cards" else "quest",
        confirms=confirms,
        picture=picture_of(known),
        arrows_at=f"/api/arrow?picture={known.get(f.PICTURE)}",
        has_expansion=bool(game and game.has_expansion),
    )
