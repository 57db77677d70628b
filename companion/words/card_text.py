"""The events, prompts and choices of card text, in words."""

from contextlib import suppress
from itertools import islice

from companion.rules.model import commands, events, prompts
from companion.rules.model.clauses import Clause
from companion.rules.model.facts import Unknown
from companion.rules.model.state import Effect, Item
from companion.rules.quest.powers import powers
from companion.rules.shared.card_text.abilities import Ability, abilities
from companion.rules.shared.card_text.overruling import citations_in_play
from companion.table.menu import Submenu
from companion.words.cards import card_label
from companion.words.clauses import sentence_case
from companion.words.names import Names
from companion.words.numbers import signed


def card_text_event(names: Names, event: events.Event) -> str:
    """Raises NotImplementedError for an event of another kind."""
    _, player, source = names.gettext, names.player, names.source
    match event:
        case events.TextApplied():
            then, who = event.clause.then, f"{player(event.player)}, " if event.player else ""
            is_reminder = then.given.keys() == {"remind"}
            return f"{who}{source(event.source)}: {then.remind if is_reminder else _gist(names, event.clause)}"
        case events.Taught(clause=Clause() as clause):
            return _("Taught (%(source)s): %(clause)s", source=source(event.source), clause=names.clause(clause))
        case events.Taught(replaces=Clause() as clause):
            return _("Removed (%(source)s): %(clause)s", source=source(event.source), clause=names.clause(clause))
        case events.Taught():  # An edited game file may say no more.
            return source(event.source)
        case events.NoEffect():
            return _("That has no effect on %(player)s", player=player(event.player))
        case events.CardPutInPlay():
            card = source(event.source) if event.source.subject else names.term("card_kind", event.card_kind)
            return _("A card is played: %(card)s", card=card)
        case events.CardEnded():
            return _(
                "%(player)s: an effect ends (%(source)s)", player=player(event.player), source=source(event.source)
            )
        case events.NoteShown():
            return f"{source(event.source)}: {event.note}"
        case events.MustDiscard(deck="treasure"):
            return names.ngettext(
                "%(player)s discards a Treasure",
                "%(player)s discards %(count)s Treasures",
                event.count,
                player=player(event.player),
                count=event.count,
            )
        case events.MustDiscard():
            return names.ngettext(
                "%(player)s discards a card",
                "%(player)s discards %(count)s cards",
                event.count,
                player=player(event.player),
                count=event.count,
            )
        case events.RollAdjusted(clause=Clause() as clause):
            return _(
                "%(player)s, this roll only: %(result)s", player=player(event.player), result=names.result(clause.then)
            )
        case events.RollAdjusted():
            return _("%(player)s: an adjustment is taken back", player=player(event.player))
        case events.Overruled():
            cited, said = source(event.source), names.clause(event.clause)
            if event.is_overruled:
                return _("Left out of this roll (%(source)s): %(clause)s", source=cited, clause=said)
            return _("Counts again (%(source)s): %(clause)s", source=cited, clause=said)
        case events.Rummaged():
            return _("%(player)s finds %(gold)s gold in the passageway", player=player(event.player), gold=event.gold)
    raise NotImplementedError(event)


def _gist(names: Names, clause: Clause) -> str:
    """One that waits for a die is told whole."""
    return names.clause(clause) if clause.rolled else names.result(clause.then)


def card_text_prompt(names: Names, topic: prompts.Topic, player: str) -> str:
    """Raises NotImplementedError for a topic of another kind."""
    _ = names.gettext
    match topic:
        case prompts.RollForText():
            return _("%(player)s: roll a die (%(source)s)", player=player, source=names.source(topic.source))
        case prompts.TaughtLate(clauses=clauses):
            source = names.source(clauses[0].source)
            said = "; ".join(names.clause(e.clause) if e.clause.pay else _gist(names, e.clause) for e in clauses)
            return _(
                "%(player)s: does this apply now? %(source)s: %(clause)s", player=player, source=source, clause=said
            )
        case prompts.RollRummage():
            return _("%(player)s: roll a die for the gold in the passageway", player=player)
        case prompts.WhichCard(loss=loss):
            source = names.source(loss.source)
            if loss.what in ("steal", "steal_small"):
                return _("%(player)s: which Item do you take (%(source)s)?", player=player, source=source)
            if loss.what == "curse":
                return _("%(player)s: which curse is lifted (%(source)s)?", player=player, source=source)
            if loss.what in ("item", "best"):
                return _("%(player)s: which Item goes (%(source)s)?", player=player, source=source)
            what = names.fact("big") if loss.what == "big" else _("Hands") if loss.what == "hands" else None
            return _(
                "%(player)s loses this (%(source)s): %(what)s. How much of your unlisted gear is that?",
                player=player,
                source=source,
                what=what or names.term("slot", loss.what),
            )
    raise NotImplementedError(topic)


def card_text_label(names: Names, command: commands.Command) -> str | None:
    """None for a command of another kind."""
    match command:
        case commands.Choose():
            return _chosen(names, command)
        case commands.CatchUp():
            return names.gettext("Apply it now") if command.applies else names.gettext("From next time on")
        case commands.Deal() if command.name:
            return names.gettext("Deal: %(name)s", name=command.name)
        case commands.PutInPlay():
            return card_label(names, command)
        case commands.Suffer(bad_stuff="as_taught") if isinstance(topic := names.view.prompt.topic, prompts.BadStuff):
            own = [_gist(names, each.clause) for each in topic.taught]
            return sentence_case("; ".join(own)) or names.gettext("What was taught does not apply")
        case commands.AdjustRoll():
            return _adjustment(names, command)
        case commands.Teach(clause=Clause() as clause):
            return f"{names.subject(command.subject)}: {names.clause(clause)}"
        case commands.Overrule():
            return _ruling(names, command)
        case commands.Use() | commands.UsePower():
            player, ability = names.player(command.player), _ability(names, command)
            who = f"{player} → {names.player(command.on)}" if command.on else player
            is_power = isinstance(command, commands.UsePower)
            if not ability or (is_power and not ability.due and not command.source):
                return names.gettext("d10 Power: %(player)s", player=who) if is_power else who
            name = names.term("power", ability.name) if ability.name else names.source(ability.source)
            return names.gettext("%(name)s (d10): %(player)s", name=name, player=who) if is_power else f"{name}: {who}"
    return None


def card_text_submenu(names: Names, submenu: Submenu) -> str | None:
    """None for a submenu of another kind."""
    match submenu.kind:
        case "play":
            return names.gettext("Play a card")
        case "card":
            return card_label(names, commands.PutInPlay.model_validate_json(submenu.about))
        case "roll":
            return f"{names.player(submenu.about)}: {names.gettext('Adjust this roll')}"
        case "keep":
            return names.gettext("Keep it for every game")
    return None


def _adjustment(names: Names, command: commands.AdjustRoll) -> str:
    if command.levels_only is not None:
        return names.gettext("Levels only")
    if command.no_help is not None:
        return names.gettext("No help")
    return names.dice(command.dice) if command.dice else signed(command.points)


def _ruling(names: Names, command: commands.Overrule) -> str:
    action = names.gettext("Leave it out") if command.overruled else names.gettext("Count it")
    meant = (each for each in citations_in_play(names.view.position.read()) if each.ref == command.clause)
    return ": ".join((action, *islice((f"{names.source(e.source)}, {names.result(e.then)}" for e in meant), 1)))


def _ability(names: Names, command: commands.Use | commands.UsePower) -> Ability | None:
    play = names.view.position.read()
    with suppress(Unknown):
        player = play.player(command.player)
        if isinstance(command, commands.UsePower):
            return next((ability for choice, ability in powers(play, player) if choice == command), None)
        found = abilities(play, player, "use")
        return next((each for each in found if (each.source.key, each.name) == (command.source, command.name)), None)
    return None


def _chosen(names: Names, command: commands.Choose) -> str:
    _, cards = names.gettext, names.view.position.read().game.cards
    match next((card for card in cards if card.id == command.card), None):
        case Item() as item:
            label = f"{item.name or _('Item')} {signed(item.bonus)}"
        case Effect(kind="card") as effect:
            label = effect.name or (names.subject(effect.subject) if effect.subject else _("A card"))
        case Effect() as effect:
            label = effect.name or f"{names.term('effect', effect.kind)} {signed(effect.amount)}"
        case _ if command.gear is not None:
            label = _("Unlisted gear: %(bonus)s", bonus=signed(command.gear))
        case _:
            label = _("None of them")
    return f"{names.player(command.owner)}: {label}" if command.owner else label
