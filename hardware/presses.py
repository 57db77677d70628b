"""Turning a contact's raw edges into taps and holds. It has no clock: every call is told the time, in seconds."""

from dataclasses import dataclass
from typing import Literal

Gesture = Literal["tap", "hold", "long_hold"]


@dataclass(frozen=True)
class Timing:
    """Seconds: how long a contact must stay open to count as released, and closed to count as each hold."""

    bounce: float = 0.03
    hold: float = 1.0
    long_hold: float = 5.0


class Contact:
    """One button. A tap comes at release, and only if no hold came; a long hold is preceded by a hold."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._holds: list[tuple[float, Gesture]] = []
        self._is_pressed = False
        self._has_held = False
        self._opened_at: float | None = None

    def move(self, is_closed: bool, now: float) -> None:
        """Take in an edge. Call `advance` up to the same moment first."""
        if is_closed and not self._is_pressed:
            self._is_pressed, self._has_held = True, False
            self._holds = [(now + self._timing.hold, "hold"), (now + self._timing.long_hold, "long_hold")]
        self._opened_at = now if self._is_pressed and not is_closed else None

    def deadline(self) -> float | None:
        """When something next comes due if the contact stays as it is."""
        if self._opened_at is not None:
            return self._opened_at + self._timing.bounce
        return self._holds[0][0] if self._holds else None

    def advance(self, now: float) -> list[Gesture]:
        """Return what has come due by `now`."""
        due: list[Gesture] = []
        while (deadline := self.deadline()) is not None and deadline <= now:
            if self._opened_at is None:
                due.append(self._holds.pop(0)[1])
                self._has_held = True
            else:
                if not self._has_held:
                    due.append("tap")
                self._is_pressed, self._opened_at, self._holds = False, None, []
        return due
