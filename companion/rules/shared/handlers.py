"""The commands and tasks that both games have."""

from companion.rules.model.tasks import Resolving, Trigger
from companion.rules.shared import (
    adjusting,
    character,
    death,
    effects,
    fight,
    gear,
    helpers,
    monsters,
    piles,
    seats,
    selling,
    trading,
    turns,
)
from companion.rules.shared.card_text import abilities, belated, moments, overruling, playing, resolving
from companion.rules.shared.ruleset import Handlers

SHARED: Handlers = {
    Trigger: moments.work_out,
    Resolving: resolving.resolve,
    **abilities.HANDLERS,
    **belated.HANDLERS,
    **overruling.HANDLERS,
    **playing.HANDLERS,
    **adjusting.HANDLERS,
    **character.HANDLERS,
    **death.HANDLERS,
    **effects.HANDLERS,
    **fight.HANDLERS,
    **gear.HANDLERS,
    **helpers.HANDLERS,
    **monsters.HANDLERS,
    **piles.HANDLERS,
    **seats.HANDLERS,
    **selling.HANDLERS,
    **trading.HANDLERS,
    **turns.HANDLERS,
}
