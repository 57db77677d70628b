"""Scripts games through anything that has the API's two calls, `state()` and `post(command)`."""

import itertools
import json
import urllib.error
import urllib.request

from companion.rules.model.facts import CATALOGUE

CODE = "TEST42"
COLOURS = ("blue", "yellow", "red", "green", "orange", "purple")
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")


class Refused(Exception):
    def __init__(self, status, error):
        super().__init__(status, error)
        self.status, self.code, self.message = status, error["code"], error["message"]


def plain(kind, **facts):
    """Every fact of a room, monster or the Entrance: nothing special, except as given."""
    known = {name: fact.likely for name, fact in CATALOGUE[kind].items() if fact.likely is not None}
    known |= {name: "none" for name in CATALOGUE[kind] if name.startswith("arrow") or name == "deal"}
    return known | ({"level": 1, "treasures": 1} if kind == "monster" else {}) | facts


class Players:
    """People at a table that is served at `url`."""

    ids = itertools.count()

    def __init__(self, url, code=CODE):
        self.url, self.code = url, code

    def fetch(self, path, body=None, method=None, headers=None):
        """Status, headers and body. A dict is sent as JSON."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {self.code}"} if headers is None else headers
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def call(self, path, body=None, method=None):
        status, _, reply = self.fetch(path, body, method)
        if status != 200:
            raise Refused(status, json.loads(reply)["error"])
        return json.loads(reply)

    def state(self):
        return self.call("/api/state")

    def post(self, command):
        return self.call("/api/commands", {"id": f"{id(self)}-{next(self.ids)}", **command})

    def do(self, type, **fields):
        return self.post({"type": type, **fields})

    def choose(self, label):
        choices = {choice["label"]: choice["command"] for choice in self.state()["prompt"]["choices"]}
        assert label in choices, f"{label!r} is not among {list(choices)}"
        return self.post(choices[label])

    def roll(self, *values):
        return self.do("roll", kind="monster" if isinstance(values[0], str) else "d6", values=values)

    @property
    def game(self):
        return self.state()["game"]

    @property
    def prompt(self):
        return self.state()["prompt"]

    def player(self, colour):
        return next(player for player in self.game["players"] if player["colour"] == colour)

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
        state = self.do("lay_room", at=at, name=name or f"Cell {at[0]} {at[1]}")
        subject = next(room["subject"] for room in state["game"]["rooms"] if tuple(room["at"]) == tuple(at))
        self.do("learn", subject=subject, facts=plain("room", **facts))
        for side in "NESW":
            self.do("set_link", at=at, side=side, link="open")
        return subject

    def teach(self, name, **facts):
        """Put a fully known monster in the box. Gives its subject."""
        return self.do("learn", kind="monster", facts=plain("monster", name=name, **facts))["events"][0]["subject"]

    def monster(self, at, name="Slug", base="yellow", **facts):
        """Place a new, fully known monster. Gives its id."""
        state = self.do("add_monster", at=at, subject=self.teach(name, **facts), base=base)
        return state["game"]["monsters"][-1]["id"]

    def place(self, colour, at=None, **fields):
        """Move a munchkin, and set their numbers and character."""
        if at:
            self.do("move_munchkin", player=colour, at=at)
        for stat in ("level", "gear", "health", "gold", "big_items"):
            if stat in fields:
                self.do("set", player=colour, stat=stat, to=fields.pop(stat))
        if fields:
            self.do("set_character", player=colour, **fields)
