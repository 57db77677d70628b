"""Plays a plan through the table screen, and checks the companion's game against the physical table as it goes."""

from companion.rules.model import commands as c
from companion.rules.shared.card_text.standing import strength
from companion.table.throws import SeenDie
from tools.evening.box import GENERAL
from tools.evening.hands import PLAIN_BAD_STUFF
from tools.evening.plan import opening

DICE = "dice"
CAUSES = {
    "walk": "walks", "search": "searches", "deal": "Deals", "look_for_trouble": "monsters", "pick_base": "bases",
    "invite": "helpers", "announce": "announcing", "resolve": "results", "run_to": "running away",
    "suffer": "running away", "choose": "losing cards", "end_turn": "ending turns",
}  # fmt: skip
MAY_BE_SKIPPED = (c.Announce, c.Resolve, c.EndTurn)
"""These wait for what comes next, in case that can stand for them."""


def standing(position):
    """What anyone could see on the physical table."""
    play = position.read()
    munchkins = [
        (p.colour, p.level, strength(play, p), p.health, p.gold, p.at, p.traits, [(i.bonus, i.slot) for i in p.items])
        for p in play.game.players
    ]
    monsters = [(monster.at, monster.base, play.monster_level(monster)) for monster in play.game.monsters]
    totals = [getattr(position.prompt.topic, side, None) for side in ("munchkins", "monsters")]
    rooms = [(room.at, room.token) for room in play.game.rooms]
    return {
        "munchkins": munchkins,
        "monsters": monsters,
        "rooms": rooms,
        "totals": totals,
        "turn": play.game.turn.number,
    }


class Replay:
    def __init__(self, plan, hands):
        self.plan, self.hands, self.finger = plan, hands, hands.finger
        self._waiting, self._monster = [], None

    @property
    def prompt(self):
        return self.hands.view.prompt

    def play(self):
        for command in opening(self.plan.mode):
            self.hands.table.submit(command)
        for number, step in enumerate(self.plan.steps):
            self._take(step, self.plan.steps[number - 1].after)
            if not self._waiting and step.after.prompt.kind in ("move", "won", "lost", "charity"):
                self._answer_questions()
                self._check(step.after)
        self._catch_up()
        self._check(self.plan.steps[-1].after)

    def _check(self, truth):
        has, wants = standing(self.hands.view.position), standing(truth)
        wrong = {key: (has[key], wants[key]) for key in wants if has[key] != wants[key]}
        assert not wrong, f"in turn {wants['turn']} the companion and the table differ: {wrong}"

    def _take(self, step, before):
        command = step.command
        self._answer_questions()
        is_reward = self.plan.mode == "cards" and command == c.Resolve(winner="munchkins")
        if isinstance(command, MAY_BE_SKIPPED) and not is_reward:
            return self._waiting.append(command)
        if isinstance(command, c.Roll):
            return self._throw(command, before.prompt.player)
        if self._tries_in_one(command.as_json(), CAUSES.get(command.type)):
            return None
        if isinstance(command, c.StartFight):
            self._waiting.clear()  # Whoever names the next player's monster ends the turn on the way, if they must.
        if not (self.plan.mode == "cards" and isinstance(command, c.PutInPlay | c.Choose)):
            self._catch_up()
        if isinstance(command, c.Pick | c.StartFight | c.PutInPlay):
            self._bring(step, before)
        elif isinstance(command, c.Choose):
            self._tap(self.prompt.choices[before.prompt.choices.index(command)])
        elif isinstance(command, c.Suffer) and command not in self.prompt.choices:
            self._tap(c.Suffer(bad_stuff=PLAIN_BAD_STUFF[step.component.clauses[-1]]))
        elif is_reward:
            self._take_the_reward(command)
        else:
            self._tap(command)

    def _bring(self, step, before):
        target = step.command.model_dump(mode="json", include={"player", "team", "monster"}, exclude_unset=True)
        if "monster" in target:
            target["monster"] = self.hands.view.game.foes_at(before.game.fight.at)[0].id
        if step.component.kind == "monster":
            self._monster = step.component
        self.hands.bring(step.component, **target)

    def _tap(self, command):
        with self.finger.because(CAUSES[command.type]):
            self.finger.tap(lambda each: each.sends == command.as_json() and each.type == "button")

    def _tries_in_one(self, answer, cause):
        """By one button for all that is waiting and this answer."""
        whole = [*(command.as_json() for command in self._waiting), answer]
        with self.finger.because(cause):
            if is_tapped := self._waiting and self.finger.tries(lambda each: each.says(commands=whole)):
                self._waiting = []
        return is_tapped

    def _catch_up(self):
        while self._waiting:
            self._tap(self._waiting.pop(0))
            self._answer_questions()

    def _take_the_reward(self, resolve):
        """By what the card gives, if the screen asks for that already."""
        truth = self._truth_of(self._monster)

        def says_it(control):
            last = control.sends.get("commands", [{}])[-1]
            return last.get("type") == "tell" and last["facts"].items() <= truth.items()

        with self.finger.because("results"):
            if not self.finger.tries(says_it):
                self._tap(resolve)

    def _throw(self, roll, player):
        if self.hands.tray:
            dice = [SeenDie(roll.kind, face, player if roll.kind == "d6" else None, sure=True) for face in roll.values]
            if not self.hands.table.see(dice, None):
                with self.finger.because("taking throws"):
                    if not self.finger.tries(lambda each: each.says(type="take_throw")):
                        self._catch_up()
                        assert self.hands.table.see(dice, None)
            return self._waiting.clear()
        for face in roll.values:
            die = c.Roll(kind=roll.kind, values=(face,)).as_json()
            while self._waiting:
                if self._tries_in_one(die, DICE):
                    break
                self._tap(self._waiting.pop(0))
                self._answer_questions()
            else:
                with self.finger.because(DICE):
                    self.finger.tap(lambda each, die=die: each.sends == die)

    def _truth_of(self, component):
        facts = component.entry(self.plan.mode)
        return facts | {"scary": facts["scary"] or facts.get("levels") == 2} if component.kind == "monster" else facts

    def _answer_questions(self):
        """Whatever the companion asks that the physical table shows."""
        while self.prompt.kind == "question" and (subject := getattr(topic := self.prompt.topic, "subject", None)):
            component = next((each for each, its in self.hands.subjects.items() if its == subject), None)
            asked = self.prompt.key
            if self.finger.panel and component:
                self.hands.describe(component)
                assert self.prompt.key != asked, f"the form of {component.name} left the question open"
                continue
            if topic.side:
                cause, truth = "links", {"link": self.plan.link(subject)}
                cause = "links for monsters" if self.hands.view.game.phase == "monster_turn" else cause
            else:
                cause, truth = "questions", GENERAL.get(subject) or self._truth_of(component or self._monster)
            with self.finger.because(cause):
                self.finger.tap(
                    lambda e, truth=truth: e.says(type="tell") and e.sends["facts"].items() <= truth.items()
                )
