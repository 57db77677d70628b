"""What has gone wrong. Each device dismisses an alert for itself."""

from collections.abc import Iterator

from companion.rules.shared.gear import broken_limits
from web.pages.part import Part
from web.pages.parts.devices import camera_state
from web.pages.screen import Screen


class Alert(Part, template="parts/alert.html"):
    """It stays dismissed while its `key` is the same."""

    key: str
    text: str
    detail: str = ""
    is_warning: bool = True
    loss: str = ""
    """What is gone, which comes before all else."""


def limits_broken(screen: Screen) -> list[str]:
    """A line for each player whose listed Items break a limit."""
    words = screen.words
    return [
        f"{words.player(player.colour)}: {' '.join(words.term('limit', limit) for limit in limits)}"
        for player in screen.game.players
        if player.items or player.big_items
        if (limits := broken_limits(screen.play, player))
    ]


def alerts(screen: Screen) -> Iterator[Alert]:
    view, words, devices = screen.view, screen.words, screen.view.devices
    if recovery := view.recovery:
        damage, *rest = words.recovery(recovery)
        loss, text = " ".join(rest[: len(recovery.gone)]), " ".join([damage, *rest[len(recovery.gone) :]])
        yield Alert(f"{loss} {text}", text, is_warning=bool(loss), loss=loss)
    if view.game and (limits := " ".join(limits_broken(screen))):
        yield Alert(limits, limits)
    if devices.refused:
        yield Alert(devices.refused.code, words.refusal(devices.refused))
    for fault in (devices.trouble, devices.camera_fault if devices.camera in ("ready", "ended") else None):
        if fault:
            yield Alert(fault.detail, words.fault(fault), fault.detail)
    if devices.camera == "lost" or (devices.camera == "missing" and not view.game):
        yield Alert(devices.camera, camera_state(screen))
