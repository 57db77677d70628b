"""Running Away and Bad Stuff, for both games."""

from companion.rules.model.commands import Escape, RunTo, Suffer
from companion.rules.model.facts import BAD_STUFF
from companion.rules.model.outcomes import Prompt
from companion.rules.model.pieces import Link, Side, beside
from companion.rules.model.state import Monster, Munchkin, Running
from companion.rules.quest.movement import end_turn, enter
from companion.rules.shared.munchkins import die, hit, lose_levels
from companion.rules.shared.play import Play, advance

ESCAPES_ON = 5


@advance.register
def _run_away(task: Running, play: Play) -> None:
    player = play.game.find(task.player)
    if not player or player.dead:
        return play.finish(task)
    is_cornered = play.rules.has_board and not _choose_exit(play, task, player)
    chasing = [monster for monster in play.game.monsters if monster.id in task.monsters]
    if not chasing:
        play.finish(task)
        if task.side:
            enter(play, player, beside(player.at, task.side))
        elif is_cornered and player is play.current:
            end_turn(play)
    elif task.caught:
        _suffer(play, player, chasing[0])
        task.caught = False
        task.monsters.remove(chasing[0].id)
    elif is_cornered:
        play.tell("cornered", player=player.colour, subject=chasing[0].subject)
        task.caught = True
    else:
        needed = ESCAPES_ON - player.effect("run_away")
        about = {"subject": chasing[0].subject, "needed": needed}
        dice = play.roll("roll_run_away", "d6", [player.colour], Escape(), **about) if needed > 1 else []
        task.caught = any(int(face) < needed for _, face in dice)
        play.tell("caught" if task.caught else "escaped", player=player.colour, subject=chasing[0].subject)
        if not task.caught:
            task.monsters.remove(chasing[0].id)


def _choose_exit(play: Play, task: Running, player: Munchkin) -> bool:
    """Settle on an adjacent explored room, if there is one."""
    while True:
        rooms = [side for side in Side if play.game.room_at(beside(player.at, side))]
        exits = [side for side in rooms if play.known_link(player.at, side) != Link.WALL]
        if not exits:
            task.side = None
            return False
        if task.side not in exits:
            choices = tuple(RunTo(side=side) for side in exits)
            answer = play.ask(Prompt("run_to", player.colour, choices)) if len(exits) > 1 else choices[0]
            assert isinstance(answer, RunTo)
            task.side = answer.side
            play.tell("fleeing", player=player.colour, room=play.face(beside(player.at, task.side)).subject)
        if task.side and play.link(player.at, task.side) != Link.WALL:
            return True


def _suffer(play: Play, player: Munchkin, monster: Monster) -> None:
    """The card is on the table, so the table says what it does. What it said last time is preselected."""
    choices = {kind: Suffer(bad_stuff=kind) for kind in play.rules.bad_stuff}
    before = play.card(monster).get(BAD_STUFF)
    likely = next((choice for kind, choice in choices.items() if kind == before), None)
    answer = play.ask(
        Prompt("bad_stuff", player.colour, (*choices.values(),), likely, about={"subject": monster.subject})
    )
    assert isinstance(answer, Suffer)
    if monster.card and BAD_STUFF.can_be(answer.bad_stuff):
        play.box.learn(monster.card, {BAD_STUFF.name: answer.bad_stuff})
    effect, _, amount = answer.bad_stuff.partition("_")
    cannot_apply = effect == "cannot" or (effect == "levels" and player.level == 1)
    cannot_apply &= "cannot_apply" in choices
    play.tell("suffered", player=player.colour, bad_stuff="cannot_apply" if cannot_apply else answer.bad_stuff)
    if cannot_apply:
        hit(play, player, 1)
    elif effect == "hits":
        hit(play, player, int(amount))
    elif effect == "levels":
        lose_levels(play, player, int(amount))
    elif effect == "death":
        die(play, player)
