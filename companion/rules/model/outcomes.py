"""Moved to events, prompts and refusals."""

from companion.rules.model.events import Event
from companion.rules.model.prompts import DiceWanted, Prompt
from companion.rules.model.refusals import Refusal

__all__ = ["DiceWanted", "Event", "Prompt", "Refusal"]
