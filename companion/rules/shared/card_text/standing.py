"""The numbers that a munchkin's clauses change for as long as they apply."""

from contextlib import suppress

from companion.rules.model.facts import Unknown
from companion.rules.model.state import FULL_HEALTH, Munchkin
from companion.rules.shared.card_text.scene import Scene
from companion.rules.shared.play import Play


def extra_moves(play: Play, player: Munchkin) -> int:
    """Gained or lost by clauses."""
    return sum(citation.then.moves for citation in Scene(play, player, "always").surely_applying("standing"))


def max_health(play: Play, player: Munchkin) -> int:
    """Raises Unknown, also for what decides their Moves."""
    return max(
        1, FULL_HEALTH + sum(each.then.max_health for each in Scene(play, player, "always").applying("standing"))
    )


def granted(play: Play, player: Munchkin) -> list[str]:
    """The words that clauses give them now, such as `flight`, as far as that is known."""
    with suppress(Unknown):
        return sorted(Scene(play, player, "always").granted)
    return []


def strength(play: Play, player: Munchkin) -> int:
    """What the munchkin brings to a fight, before any monster, room, die or one-shot card."""
    scene, total = Scene(play, player, "fight", monsters=(), party=[player]), player.level + player.bonus
    scene.room = None
    for written, part in scene.parts("sum"):
        with suppress(Unknown):
            if part.then.bonus and written.source.kind != "table" and scene.applies(written, part.clause):
                total += part.then.bonus
    return total
