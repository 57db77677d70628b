"""Photos of cards and tiles, and the drafts that wait to be confirmed."""

from dataclasses import replace
from typing import Literal

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, Field

from companion.rules.model.commands import Share
from companion.rules.model.pieces import Colour
from companion.table import View
from companion.table.drafts import MAX_PHOTO_BYTES, CardControls, Draft
from companion.table.filling import fill
from companion.table.plays import offer_of
from web.api import Json
from web.api.messages import parse, reply
from web.http.devices import COOKIE, device
from web.http.languages import words_for
from web.service import service

blueprint = Blueprint("drafts", __name__)


class PhotoQuery(BaseModel):
    purpose: Literal["play", "box"] = Field(default="play", alias="for")
    revision: int | None = None
    who: Colour | None = None


class ArrowQuery(BaseModel):
    x: Share
    y: Share
    draft: str = ""
    picture: str = ""


def _cards() -> CardControls:
    return service().cards or abort(404)


def _own(draft_id: str) -> Draft:
    """Another device's draft is as unknown as one that never was."""
    return service().table.view.drafts.get(draft_id, device()) or abort(404)


def _as_json(view: View, draft: Draft) -> Json:
    words, form = words_for(view), fill(draft, view.box, view.mode)
    offer = offer_of(view.position, draft, is_fresh=True)
    return {
        "id": draft.id,
        "stage": "known" if draft.is_known else offer.reason,
        "private": bool(draft.owner),
        "text": words.offer(offer),
        "kind": form.kind,
        "subject": form.subject,
        "facts": {} if draft.is_being_read else form.values,
        "doubtful": sorted(form.doubtful),
        "differing": form.differing,
        "choices": [{"label": words.label(step), "command": step.as_json()} for step in offer.steps],
    }


@blueprint.post("/api/photos")
def photo() -> Response:
    """Find the cards and tiles in a photo, which is the body. Their drafts are shown to this device alone.

    With ?for=box none is played. With ?revision=N, a known room or monster answers the prompt that was up then.
    """
    query, table = parse(PhotoQuery, request.args.to_dict()), service().table
    request.max_content_length = MAX_PHOTO_BYTES
    body = request.stream  # Refuses what is too large, before it waits.
    owner, is_anonymous = device(), device() != request.cookies.get(COOKIE)
    table.view.drafts.with_room_for(owner, 1, is_anonymous=is_anonymous)  # As does a full queue.
    with service().photos.turn(request.remote_addr or ""):
        found = _cards().drafts_in(body.read())
    drafts = [
        replace(draft, owner=owner, is_anonymous=is_anonymous, holder=query.who, is_for_box=query.purpose == "box")
        for draft in found
    ]
    table.take_drafts(drafts, query.revision)
    view = table.view
    waiting = (view.drafts.get(draft.id, owner) for draft in drafts)
    return reply({"found": len(drafts), "drafts": [_as_json(view, draft) for draft in waiting if draft]})


@blueprint.get("/api/drafts")
def drafts() -> Response:
    """The cards and tiles that wait: the tray's, and those that this device has photographed."""
    view = service().table.view
    return reply([_as_json(view, draft) for draft in view.drafts.of(device())])


@blueprint.get("/api/drafts/<draft>/picture")
def draft_picture(draft: str) -> Response:
    """A draft's cut-out."""
    return Response(_own(draft).jpeg, mimetype="image/jpeg")


@blueprint.post("/api/drafts/<draft>/turn")
def turn_draft(draft: str) -> Response:
    """Turn a draft's cut-out a quarter clockwise."""
    _cards().turn(_own(draft))
    return reply({})


@blueprint.get("/api/arrow")
def arrow() -> Response:
    """The arrow at ?x=&y=, each from 0 to 1, on the tile of a ?draft=ID or a stored ?picture=NAME."""
    query = parse(ArrowQuery, request.args.to_dict())
    jpeg = _own(query.draft).jpeg if query.draft else service().table.picture(query.picture) or abort(404)
    return reply(_cards().arrow_at(jpeg, query.x, query.y))
