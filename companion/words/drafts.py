"""What is said of cards and tiles that were shown."""

from companion.rules.model import commands as c
from companion.rules.model.facts import NAME
from companion.table.drafts import BadPhoto, Draft, NoSuchDraft, TooManyDrafts
from companion.table.plays import Offer, confirmed
from companion.words.marks import N_
from companion.words.names import Names

PHOTO_FAULTS = {
    "no_card": N_(
        "No card or tile was found in that photo. Lay it flat on something plain, with all its edges in view."
    ),
    "empty": N_("That file is empty."),
    "too_many_bytes": N_("That file is too large."),
    "too_many_pixels": N_("That photo has too many pixels. Take it again at a lower resolution."),
    "unknown_format": N_("That is not a photo that can be read. Send a JPEG, HEIC, PNG or WebP."),
    "damaged": N_("That photo is damaged or cut short. Take it again."),
}


def draft_name(names: Names, draft: Draft) -> str:
    if draft.subject:
        return names.subject(draft.subject)
    unnamed = names.gettext("A new tile") if draft.kind == "room" else names.gettext("A new card")
    return str(draft.facts.get(NAME.name, unnamed))


def offer_text(names: Names, offer: Offer) -> str:
    _, name = names.gettext, draft_name(names, offer.draft)
    match offer.reason:
        case "reading":
            return _("Reading a new tile…") if offer.draft.kind == "room" else _("Reading a new card…")
        case "unsure":
            return _("Is this %(name)s?", name=name)
        case "new" if offer.draft.stage == "unread":
            return _("This could not be read. Fill it in yourself.")
        case "new" if NAME.name in offer.draft.facts:
            return _("New: %(name)s", name=name)
    return name


def draft_label(names: Names, command: c.Command) -> str | None:
    """None for a command that is not about a draft. Raises Refusal for one that would be refused."""
    _ = names.gettext
    match command:
        case c.DismissDraft():
            return _("Put it aside")
        case c.DoubtDraft():
            return _("No, it is a new one")
        case c.ConfirmDraft():
            return _confirming(names, command, names.view.drafts.need(command.draft))
    return None


def _confirming(names: Names, command: c.ConfirmDraft, draft: Draft) -> str:
    _, game = names.gettext, names.view.game
    known, _learn, move, _first = confirmed(names.view.position, draft, command)
    name = known.get(NAME) or (names.subject(known.subject) if names.view.box[known.subject].facts else None)
    name = name or draft_name(names, draft)
    if isinstance(move, c.StartFight):
        return _("%(player)s fights: %(name)s", player=names.player(move.player), name=name)
    if not isinstance(move, c.PutInPlay):
        return _("It is %(name)s", name=name) if move or draft.subject else _("Keep it in the box")
    given = command.model_fields_set
    if "team" in given:
        return _("For the munchkins") if command.team == "munchkins" else _("For the monsters")
    if monster := next((each for each in (game.monsters if game else []) if each.id == command.monster), None):
        return _("Play it on: %(name)s", name=names.monster(monster))
    if item := next((each for each in (game.cards if game else []) if each.id == command.item), None):
        return _("Play it on: %(name)s", name=f"{item.name or _('Item')} ({names.player(command.player)})")
    if command.player:
        return _("Play it on: %(name)s", name=names.player(command.player))
    return _("Wandering Monster") if known.subject.startswith("monster") else _("Play it")


def draft_refusal_text(names: Names, refusal: BadPhoto | NoSuchDraft | TooManyDrafts) -> str:
    _ = names.gettext
    if isinstance(refusal, BadPhoto):
        return _(PHOTO_FAULTS[refusal.cause])
    if isinstance(refusal, TooManyDrafts):
        return _("No more than %(limit)s cards can wait. Keep or dismiss some first.", limit=refusal.limit)
    return _("That card has been dealt with already.")
