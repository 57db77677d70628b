"""What happened, in words."""

from companion.rules.model import events
from companion.words.card_text import card_text_event
from companion.words.marks import N_
from companion.words.names import Names
from companion.words.numbers import signed

REMINDERS: dict[events.Rule, str] = {
    "in_combat": N_("%(player)s: this is not allowed during combat, unless a card says so"),
    "own_turn": N_("%(player)s: levels are bought on your own turn"),
    "trade_range": N_("%(player)s: trades need the same or an adjacent room"),
    "throw_range": N_("%(player)s: Items are thrown only from the same or an adjacent room"),
    "after_roll": N_("Once a die is rolled, only cards that change dice may be played"),
    "over_max_health": N_("%(player)s has more than their maximum Health"),
    "count_gear": N_("%(player)s: add the bonus of the Items you now use to your gear"),
    "boss_helper": N_("%(player)s: only Level 10 munchkins may help against the Boss"),
    "sold_gear": N_("%(player)s: take the Items that you sold off your gear"),
    "pile_gear": N_("%(player)s: take off your gear any Items from the pile that you do not use"),
    "trap": N_("A Trap concerns everyone in the room. Anyone it misses draws a DxM. Then draw again"),
    "written_off": N_("%(player)s: your listed Items give more than that. Discard or carry those you no longer use"),
}


def event_text(names: Names, event: events.Event) -> str:
    _, ngettext, term = names.gettext, names.ngettext, names.term
    player, subject = names.player, names.subject
    match event:
        case events.Draws(face_up=None):
            return _draw(names, event)
        case events.Draws():
            return f"{_draw(names, event)}, {_('face up') if event.face_up else _('face down')}"
        case events.Reminder():
            return _(REMINDERS[event.reminder], player=player(event.player))
        case events.GameStarted():
            return _("New game: %(mode)s", mode=term("mode", event.mode))
        case events.GameWon():
            return ngettext(
                "%(players)s wins the game!",
                "%(players)s win the game!",
                len(event.players),
                players=names.players(event.players),
            )
        case events.MonstersWon():
            return _("Everyone is dead. The monsters win!")
        case events.TurnStarted():
            return _("Turn %(number)s: %(player)s", number=event.number, player=player(event.player))
        case events.Charity(players=[]):
            return _("Charity: %(player)s discards any cards over five", player=player(event.player))
        case events.Charity():
            return _(
                "Charity: %(player)s gives cards over five to %(players)s",
                player=player(event.player),
                players=names.players(event.players),
            )
        case events.Rolled():
            return _("%(player)s rolls %(faces)s", player=player(event.player), faces=names.faces(event.values))
        case events.DieTurned():
            return _("A die is changed from %(was)s to %(now)s", was=names.face(event.was), now=names.face(event.now))
        case events.DieTakenBack():
            return _("A die is taken back (%(was)s)", was=names.face(event.was))
        case events.Learned():
            return _("%(subject)s: %(facts)s", subject=subject(event.subject), facts=names.facts(event.facts))
        case events.Forgot():
            return _("Forgotten: %(name)s", name=event.name or subject(event.subject))
        case events.Merged():
            return _(
                "%(name)s is merged into: %(subject)s",
                name=event.name or _("An unnamed entry"),
                subject=subject(event.subject),
            )
        case events.GameImported():
            return _("A saved game is imported")
        case events.BoxImported():
            return ngettext(
                "%(count)s fact is imported", "%(count)s facts are imported", event.count, count=event.count
            )
        case events.LinkSet():
            return _(
                "%(room)s, %(side)s: %(link)s",
                room=subject(event.room),
                side=term("side", event.side),
                link=term("link", event.link),
            )
        case events.Walked():
            return _("%(player)s enters: %(room)s", player=player(event.player), room=subject(event.room))
        case events.Explored():
            return _("%(player)s explores: %(room)s", player=player(event.player), room=subject(event.room))
        case events.Blocked(by="wall"):
            return _("%(player)s is stopped by a wall", player=player(event.player))
        case events.Blocked(by="moves"):
            return _("%(player)s has too few Moves: that costs %(cost)s", player=player(event.player), cost=event.cost)
        case events.Searched(monster=True):
            return _(
                "%(player)s searches for a total of %(total)s and finds a monster",
                player=player(event.player),
                total=event.total,
            )
        case events.Searched():
            return _("%(player)s searches for a total of %(total)s", player=player(event.player), total=event.total)
        case events.NoSearch():
            return _("%(room)s: No Search", room=subject(event.room))
        case events.Dealt():
            return _("%(player)s makes the Deal (%(room)s)", player=player(event.player), room=subject(event.room))
        case events.NoDeal():
            return _("%(room)s: no Deal to be had", room=subject(event.room))
        case events.TokenSet():
            return _("%(room)s: %(token)s", room=subject(event.room), token=term("token", event.token))
        case events.PickedUp():
            return _("%(player)s picks up pile %(letter)s", player=player(event.player), letter=event.letter)
        case events.Dropped() if names.is_card_game:
            return _("%(player)s leaves their Items to be looted", player=player(event.player))
        case events.Dropped():
            return _("%(player)s drops things on pile %(letter)s", player=player(event.player), letter=event.letter)
        case events.Gave():
            return _("%(player)s trades with %(other)s", player=player(event.player), other=player(event.other))
        case events.MonsterAppeared():
            return _(
                "%(subject)s appears (%(room)s). Base: %(base)s",
                subject=subject(event.subject),
                room=subject(event.room),
                base=term("colour", event.base),
            )
        case events.BossAppeared():
            return _("%(player)s must face the Boss!", player=player(event.player))
        case events.MonsterRemoved(fate="gone"):
            return _("%(subject)s is discarded", subject=subject(event.subject))
        case events.MonsterRemoved(fate="killed"):
            return _("%(subject)s is killed", subject=subject(event.subject))
        case events.MonsterRemoved(fate="defeated"):
            return _("%(subject)s is defeated, but not killed", subject=subject(event.subject))
        case events.MonsterRemoved(fate="no_base"):
            return _("No base is free: discard the highest monster, %(subject)s", subject=subject(event.subject))
        case events.MonsterChanged():
            return _("%(subject)s is changed", subject=subject(event.subject))
        case events.Mated():
            return _("%(subject)s gets a Mate", subject=subject(event.subject))
        case events.MonstersMoved(count=0):
            return _("Monster Turn: no monster moves")
        case events.MonstersMoved():
            return ngettext(
                "Monster Turn: %(count)s monster moves",
                "Monster Turn: %(count)s monsters move",
                event.count,
                count=event.count,
            )
        case events.FightStarted():
            return _("%(player)s is in a fight", player=player(event.player))
        case events.HelperJoined():
            return _("%(player)s comes to help %(other)s", player=player(event.player), other=player(event.other))
        case events.HelperLeft():
            return _("%(player)s is no longer helping", player=player(event.player))
        case events.CardPlayed():
            return _(
                "A card is played: %(team)s %(amount)s", team=term("team", event.team), amount=signed(event.amount)
            )
        case events.CardTakenBack():
            return _("A card is taken back")
        case events.Enhanced():
            return _(
                "%(subject)s is enhanced: Level %(by)s, Treasures %(treasures)s",
                subject=subject(event.subject),
                by=signed(event.level),
                treasures=signed(event.treasures),
            )
        case events.Ignored():
            return _("%(subject)s ignores %(player)s", subject=subject(event.subject), player=player(event.player))
        case events.Announced():
            return _("%(player)s is about to roll", player=player(event.player))
        case events.FightWon():
            return ngettext(
                "%(players)s beats: %(subjects)s",
                "%(players)s beat: %(subjects)s",
                len(event.players),
                players=names.players(event.players),
                subjects=names.subjects(event.subjects),
            )
        case events.FightLost():
            return ngettext(
                "%(players)s loses to: %(subjects)s",
                "%(players)s lose to: %(subjects)s",
                len(event.players),
                players=names.players(event.players),
                subjects=names.subjects(event.subjects),
            )
        case events.FightEnded() if event.cards:
            return _("The fight ends without a result. One-shot cards go back to their owners")
        case events.FightEnded():
            return _("The fight ends without a result")
        case events.Fleeing():
            return _("%(player)s runs for: %(room)s", player=player(event.player), room=subject(event.room))
        case events.Escaped():
            return _("%(player)s escapes (%(subject)s)", player=player(event.player), subject=subject(event.subject))
        case events.Caught():
            return _("%(player)s is caught (%(subject)s)", player=player(event.player), subject=subject(event.subject))
        case events.Cornered():
            return _(
                "%(player)s has nowhere to run (%(subject)s)",
                player=player(event.player),
                subject=subject(event.subject),
            )
        case events.Suffered():
            return _(
                "Bad Stuff for %(player)s: %(bad_stuff)s",
                player=player(event.player),
                bad_stuff=term("bad_stuff", event.bad_stuff),
            )
        case events.StatChanged():
            return _(
                "%(player)s: %(stat)s %(by)s, now %(now)s",
                player=player(event.player),
                stat=term("stat", event.stat),
                by=signed(event.by),
                now=event.now,
            )
        case events.LevelTen():
            return _("%(player)s reaches Level 10! The Boss waits in the Entrance", player=player(event.player))
        case events.Died():
            return _("%(player)s dies and loses their cards", player=player(event.player))
        case events.Returned():
            return _("%(player)s is back from the dead", player=player(event.player))
        case events.LootingOrder():
            return _("Loot the body in this order: %(players)s", players=names.players(event.players))
        case events.PowerWorked():
            return _("%(player)s: the d10 Power works", player=player(event.player))
        case events.PowerFailed():
            return _("%(player)s: the d10 Power fails", player=player(event.player))
        case events.CharacterChanged(is_name_only=True):
            return _(
                "%(colour)s is now called %(player)s", colour=term("colour", event.player), player=player(event.player)
            )
        case events.CharacterChanged():
            traits = names.traits(event.traits) + (f", {term('trait', event.sex)}" if event.sex else "")
            return _("%(player)s is now: %(traits)s", player=player(event.player), traits=traits)
        case events.EffectAdded():
            return _(
                "%(player)s has a lasting effect: %(effect)s %(amount)s",
                player=player(event.player),
                effect=term("effect", event.effect),
                amount=signed(event.amount),
            )
        case events.EffectEnded():
            return _(
                "%(player)s: an effect ends (%(effect)s %(amount)s)",
                player=player(event.player),
                effect=term("effect", event.effect),
                amount=signed(event.amount),
            )
        case events.NotRepeated():
            return _("Something done after that die no longer fits, and is left out")
        case events.Discarded():
            return _("%(player)s discards: %(name)s", player=player(event.player), name=event.name or _("a card"))
        case events.ChangeLost():
            return _("%(player)s gets no change: %(worth)s is lost", player=player(event.player), worth=event.worth)
        case events.ItemAdded():
            return _(
                "%(player)s gets: %(name)s %(bonus)s (%(in_use)s)",
                player=player(event.player),
                name=event.name or _("Item"),
                bonus=signed(event.bonus),
                in_use=_("in use") if event.in_use else _("carried"),
            )
        case events.ItemChanged():
            return _(
                "%(player)s changes: %(name)s %(bonus)s (%(in_use)s)",
                player=player(event.player),
                name=event.name or _("Item"),
                bonus=signed(event.bonus),
                in_use=_("in use") if event.in_use else _("carried"),
            )
        case events.RoomLaid():
            return _("A room is laid: %(room)s", room=subject(event.room))
        case events.LaidTwice():
            return _("%(room)s is on the board twice. Is one of them another room?", room=subject(event.room))
        case events.RoomMoved():
            return _("A room is moved: %(room)s", room=subject(event.room))
        case events.RoomRemoved():
            return _("A room is removed: %(room)s", room=subject(event.room))
        case events.PileRemoved() if names.is_card_game:
            return _("What was not looted is discarded")
        case events.PileRemoved():
            return _("Pile %(letter)s is discarded", letter=event.letter)
        case events.PlayerJoined():
            return _("%(player)s joins the game", player=player(event.player))
        case events.PlayerLeft():
            return _("A player leaves the game (%(colour)s)", colour=term("colour", event.colour))
        case events.OptionsChanged():
            return _("The options are changed")
        case events.NoMonster():
            return _("%(player)s finds no monster behind the door", player=player(event.player))
        case events.Opaque():
            return _("Something that this release cannot show (%(kind)s)", kind=event.kind)
    return card_text_event(names, event)


def _draw(names: Names, draw: events.Draws) -> str:
    ngettext, who, reason = names.ngettext, names.player(draw.player), names.term("reason", draw.reason)
    match draw.deck:
        case "dxm":
            return ngettext(
                "%(player)s draws a DxM (%(reason)s)",
                "%(player)s draws %(count)s DxM (%(reason)s)",
                draw.count,
                player=who,
                count=draw.count,
                reason=reason,
            )
        case "treasure":
            return ngettext(
                "%(player)s draws a Treasure (%(reason)s)",
                "%(player)s draws %(count)s Treasures (%(reason)s)",
                draw.count,
                player=who,
                count=draw.count,
                reason=reason,
            )
        case "door":
            return ngettext(
                "%(player)s draws a Door card (%(reason)s)",
                "%(player)s draws %(count)s Door cards (%(reason)s)",
                draw.count,
                player=who,
                count=draw.count,
                reason=reason,
            )
