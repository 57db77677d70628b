"""Labels for the prompt's choices and for the entries of the buttons' menu."""

from companion.rules.model import commands as c
from companion.rules.model.pieces import Side, beside
from companion.table.menu import MenuEntry, Submenu
from companion.table.throws import Throw
from companion.words.card_text import card_text_label, card_text_submenu
from companion.words.drafts import draft_label
from companion.words.marks import N_
from companion.words.names import Names
from companion.words.numbers import signed

PLAIN = {
    "search": N_("Search"),
    "deal": N_("Make the Deal"),
    "pick_up": N_("Pick up"),
    "loot_the_room": N_("Loot the Room"),
    "end_turn": N_("End turn"),
    "announce": N_("Roll!"),
    "escape": N_("Escape by a card"),
    "skip_looting": N_("Skip the rolls"),
    "roll_for_me": N_("Roll for me"),
    "dismiss_throw": N_("Throw again"),
    "restore_backup": N_("Restore the last backup"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "sacrifice_level": N_("Give up a level to heal"),
    "die": N_("Die"),
    "start_fight": N_("Start a fight"),
    "win_by_card": N_("Win by a card"),
    "revive": N_("Bring back to life"),
    "remove_player": N_("Leave the game"),
    "mate": N_("Mate"),
    "add_monster": N_("Wandering Monster"),
    "end_fight": N_("End the fight without a result"),
}
SUBMENUS = {
    "more": N_("More…"),
    "back": N_("Back"),
    "character": N_("Race and class"),
    "dice": N_("Turn a die"),
    "new_game": N_("New game"),
    "power": N_("Shut down?"),
    "power_off": N_("Shut down"),
}


class Labels(Names):
    """Adds what stands on a button."""

    def label(self, entry: MenuEntry) -> str:
        if isinstance(entry, Submenu):
            return card_text_submenu(self, entry) or self._submenu(entry)
        if isinstance(entry, c.Together):
            return " → ".join(map(self.label, entry.commands))
        if label := card_text_label(self, entry) or draft_label(self, entry):
            return label
        if entry.type in PLAIN:
            return self.gettext(PLAIN[entry.type])
        return self._answer(entry) or self._action(entry) or entry.type

    def _monster(self, monster_id: str) -> str:
        monster = next((monster for monster in self._monsters if monster.id == monster_id), None)
        return self.monster(monster) if monster else self.gettext("Monster")

    def _submenu(self, submenu: Submenu) -> str:
        match submenu.kind:
            case "player":
                return self.player(submenu.about)
            case "seat":
                return self.term("colour", submenu.about)
            case "cards":
                return self.gettext("A card for: %(team)s", team=self.term("team", submenu.about))
            case "monster":
                return self._monster(submenu.about)
            case "die" if self.view.last_roll:
                return self.gettext(
                    "Correct the die: %(face)s", face=self.face(self.view.last_roll.roll.values[int(submenu.about)])
                )
        return self.gettext(SUBMENUS.get(submenu.kind, SUBMENUS["back"]))

    def _exit(self, side: Side) -> str:
        game = self.view.game
        player = game.find(self.view.prompt.player) if game else None
        room = game.room_at(beside(player.at, side)) if game and player else None
        return f"{self.term('side', side)}: {self.subject(room.face) if room else self.gettext('Explore')}"

    def _answer(self, command: c.Command) -> str | None:
        view = self.view
        label = None
        match command:
            case c.Roll():
                label = self.faces(command.values)
            case c.Tell():
                label = self.answer(command.facts)
            case c.Walk() | c.RunTo():
                label = self._exit(command.side)
            case c.Pick(subject=None):
                label = self.gettext("A new room") if command.kind == "room" else self.gettext("A new monster")
            case c.Pick(subject=str(subject)):
                label = self.subject(subject)
            case c.PickBase():
                label = self.term("colour", command.colour)
            case c.Suffer():
                label = self.term("bad_stuff", command.bad_stuff)
            case c.KickOpenTheDoor():
                label = self.gettext("A monster!") if command.monster else self.gettext("No monster")
            case c.LookForTrouble() if view.prompt.kind == "move":
                play = view.position.read()
                label = (
                    self.gettext("Fight anyway")
                    if play.game.monsters_at(play.current.at)
                    else self.gettext("Draw a monster")
                )
            case c.LookForTrouble() if view.prompt.kind == "charity":
                label = self.gettext("Fight anyway")
            case c.LookForTrouble():
                label = self.gettext("Look for Trouble")
            case c.Resolve() if view.prompt.kind == "tie":
                label = (
                    self.gettext("The tie is broken")
                    if command.winner == "munchkins"
                    else self.gettext("Monsters win ties")
                )
            case c.Resolve():
                label = self.gettext("Take the reward") if command.winner == "munchkins" else self.gettext("Run Away")
            case c.TakeThrow() if isinstance(view.proposal, Throw) and view.proposal.roll:
                faces, first = self.faces(view.proposal.roll.values), view.proposal.first
                steps = " → ".join((*map(self.label, first), faces))
                label = steps if first else self.gettext("Take %(faces)s", faces=faces)
        return label

    def _action(self, command: c.Command) -> str | None:
        label = None
        match command:
            case c.NewGame() if self.view.prompt.kind == "over" and command in self.view.prompt.choices:
                label = self.gettext("Play again")
            case c.NewGame():
                players = self.ngettext(
                    "%(num)s player", "%(num)s players", len(command.players), num=len(command.players)
                )
                label = f"{self.term('mode', command.mode)}, {players}"
            case c.StartTurn():
                label = self.gettext("%(player)s starts", player=self.player(command.player))
            case c.Invite(player=None) if self.view.game and self.view.game.fight:
                label = self.gettext("%(player)s stops helping", player=self.player(self.view.game.fight.helper))
            case c.Invite(by_magic=True):
                label = self.gettext("%(player)s helps by magic", player=self.player(command.player))
            case c.Invite():
                label = self.gettext("%(player)s helps", player=self.player(command.player))
            case c.PlayCard():
                label = f"{self.term('team', command.team)} {signed(command.amount)}"
            case c.Equip():
                label = f"{self.term('stat', 'gear')} {signed(command.bonus)}"
            case c.Adjust():
                label = f"{self.term('stat', command.stat)} {signed(command.by)}"
            case c.BuyLevel():
                label = self.gettext("Sell Items for a level") if command.worth else self.gettext("Buy a level")
            case c.Ignore():
                label = self.gettext("%(monster)s ignores me", monster=self._monster(command.monster))
            case c.Enhance():
                label = self.gettext("Enhancer %(level)s", level=signed(command.level))
            case c.EditMonster(subject=str(subject)):
                label = self.subject(subject)
            case c.EditMonster():
                label = f"{self.gettext('Change its base')}: {self.term('colour', command.base)}"
            case c.Discard():
                label = self._take_back(command.card)
            case c.RemoveMonster():
                label = self.term("fate", command.fate)
            case c.CorrectDie():
                label = self.face(command.value)
            case c.SetDie():
                is_munchkin = self.view.game and self.view.game.find(command.owner)
                owner = self.player(command.owner) if is_munchkin else self._monster(command.owner)
                label = f"{owner} ({command.index + 1}) → {command.value}"
            case c.SetCharacter():
                label = self._character(command)
        return label

    def _take_back(self, card: int) -> str:
        """A one-shot or an enhancer."""
        game = self.view.position.read().game
        amounts = {shot.id: shot.amount for shot in (game.fight.one_shots if game.fight else [])}
        amounts |= {enhancer.id: enhancer.level for monster in game.monsters for enhancer in monster.enhancers}
        return f"{self.gettext('Take back')}: {signed(amounts[card])}"

    def _character(self, command: c.SetCharacter) -> str:
        for card, has_it in (("half_breed", command.half_breed), ("super_munchkin", command.super_munchkin)):
            if has_it is not None:
                return f"{self.term('trait', card)}: {self.value(card, has_it)}"
        traits = command.races or command.classes or ["no_class" if command.races is None else "human"]
        return " + ".join(self.term("trait", trait) for trait in traits)
