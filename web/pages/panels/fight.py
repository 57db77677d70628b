"""What else can happen in this fight, above its scoreboard."""

from companion.rules.model.commands import AddMonster, Invite
from companion.table.actions import Action, offered
from web.pages.markup import icon
from web.pages.part import Part, Parts
from web.pages.parts.fight import FightBoard, scoreboard
from web.pages.screen import Screen
from web.pages.taps import NOTHING, do, opens
from web.pages.widgets import Button, button_for, standie, tinted


class FightPanel(Part, template="panels/fight.html"):
    buttons: Parts
    scoreboard: FightBoard


def present(screen: Screen) -> FightPanel:
    foes = screen.game.foes_at(screen.play.open_fight().at)
    monsters = (Button(screen.words.monster(foe), opens("monster", monster=foe.id), standie(foe)) for foe in foes)
    actions = [_button(screen, action) for action in offered(screen.play, "fight")]
    return FightPanel((*actions[:1], *monsters, *actions[1:]), scoreboard(screen))


def _button(screen: Screen, action: Action) -> Button:
    command, label = action.command, screen.words.label(action.command)
    if isinstance(command, Invite) and command.player:
        return tinted(command.player, label, do(command))
    return button_for(action, label, icon("claw") if isinstance(command, AddMonster) else NOTHING)
