"""What a form would do, shown in its `output[data-preview]` while it is being filled in."""

from flask import request
from pydantic import ValidationError

from companion.rules.model.commands import COMMANDS, BuyLevel, Command, Learn
from companion.rules.model.refusals import Refusal
from web.pages.games import screen_of
from web.pages.part import Part
from web.pages.parts.merge import merge_offer
from web.pages.parts.sale import sale_terms
from web.pages.query import one_of
from web.pages.screen import Screen
from web.service import service


def preview() -> str:
    """Empty for a command that is not valid yet, or that needs no comment."""
    kind = COMMANDS[one_of("type", *COMMANDS)]
    try:
        part = _present(screen_of(service().table.view), kind.model_validate_json(request.args["command"]))
    except (ValidationError, Refusal):
        return ""
    return part.__html__() if part else ""


def _present(screen: Screen, command: Command) -> Part | None:
    match command:
        case BuyLevel():
            return sale_terms(screen, command)
        case Learn():
            return merge_offer(screen, command)
    return None
