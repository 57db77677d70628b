"""Scripts games through the rules alone: no server, no storage and no words."""

from companion.rules.engine import apply
from companion.rules.model.box import Box
from companion.rules.model.commands import COMMANDS
from companion.rules.shared.combat import tally
from companion.rules.shared.stats import moves_left
from tests.games import COLOURS, NAMES, plain


class Referee:
    """Each call gives the position that it led to. Ana plays blue, Bo yellow, Cy red and Di green."""

    def __init__(self):
        self.position = apply(None, Box())

    def __getattr__(self, name):
        return getattr(self.position, name)

    def post(self, command):
        self.position = apply(self.game, self.box, [command])
        return self.position

    def do(self, type, **fields):
        return self.post(COMMANDS[type](**fields))

    def choose(self, type, **fields):
        """Do something that the prompt offers."""
        command = COMMANDS[type](**fields)
        assert command in self.prompt.choices
        return self.post(command)

    def tell(self, **facts):
        """Take the first answer to a question that says these facts."""
        return self.post(next(choice for choice in self.prompt.choices if facts.items() <= choice.facts.items()))

    def pick(self, kind, name):
        """Pick a known room or monster."""
        return self.choose("pick", kind=kind, subject=self.box.find(kind, name))

    def roll(self, *values):
        return self.do("roll", kind="monster" if isinstance(values[0], str) else "d6", values=values)

    def player(self, colour):
        return self.game.find(colour)

    def new_game(self, count=2, mode="quest", **more):
        seats = [{"name": name, "colour": colour} for name, colour in zip(NAMES, COLOURS[:count], strict=False)]
        return self.do("new_game", mode=mode, players=seats, **more)

    def lay_out(self, count=2, rooms=((1, 0),), **options):
        """A game being entered by hand, with plain rooms, open links and the general facts known."""
        self.new_game(count, in_progress=True, options=options)
        self.do("learn", subject="general", facts=plain("general", ransacked=-2))
        self.do("learn", subject="entrance", facts=plain("entrance"))
        for at in rooms:
            self.room(at)

    def room(self, at, name=None, **facts):
        """Lay a fully known room with open links. Gives its subject."""
        subject = self.box.named("room", name or f"Cell {at[0]} {at[1]}")
        self.box.learn(subject, plain("room", **facts))
        self.do("lay_room", at=at, subject=subject)
        for side in "NESW":
            self.do("set_link", at=at, side=side, link="open")
        return subject

    def teach(self, name, **facts):
        """Put a fully known monster in the box. Gives its subject."""
        return self.do("learn", kind="monster", facts=plain("monster", name=name, **facts)).events[0].subject

    def monster(self, at, name="Slug", base="yellow", **facts):
        """Place a new, fully known monster. Gives its id."""
        return self.do("add_monster", at=at, subject=self.teach(name, **facts), base=base).game.monsters[-1].id

    def item(self, player="blue", name=None, in_use=True, **facts):
        """List an item. Gives its id."""
        self.do("add_item", player=player, name=name, facts=facts, in_use=in_use)
        return self.player(player).items[-1].id

    def place(self, colour, at=None, **fields):
        """Move a munchkin, and set their numbers and character."""
        if at:
            self.do("move_munchkin", player=colour, at=at)
        for stat in ("level", "gear", "health", "gold", "big_items"):
            if stat in fields:
                self.do("set", player=colour, stat=stat, to=fields.pop(stat))
        if fields:
            self.do("set_character", player=colour, **fields)


def sums(position):
    return tally(position.read(), position.game.fight)


def totals(position):
    return sums(position).munchkins.total, sums(position).monsters.total


def levels(position):
    return [player.level for player in position.game.players]


def moves(position, colour="blue"):
    return moves_left(position.read(), position.game.find(colour))


def offered(position, type):
    """The prompt's choices of one type."""
    return [choice for choice in position.prompt.choices if choice.type == type]


def asks(position):
    """What is asked, and of whom."""
    return position.prompt.kind, position.prompt.player
