"""The rulebook's worked Monster Turns and the corners of its rules, through the command line."""

import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def room(x, y, arrow=None, **links):
    return {"at": [x, y], "arrows": {"red": arrow} if arrow else {}, "links": links}


def gate(x=0, y=0, **links):
    return {"at": [x, y], "entrance": True, "links": links}


def dungeon(rooms, at, munchkins=(), roll="red", **monster):
    monsters = [{"id": "m", "at": at, "base": "blue", **monster}]
    return {"roll": roll, "rooms": rooms, "munchkins": list(munchkins), "monsters": monsters}


def blue(x, y, **more):
    return {"colour": "blue", "at": [x, y], **more}


# The board of the rulebook's examples: three rows of four, with a gap at (1, 2).
BOOK = [
    {"at": [x, y], "arrows": dict(pair.split(":") for pair in arrows.split()), "links": links}
    for x, y, arrows, links in [
        (0, 0, "yellow:E green:E", {}),
        (1, 0, "orange:S green:E", {"S": "locked"}),
        (2, 0, "purple:S green:E", {}),
        (3, 0, "purple:W green:E", {}),
        (0, 1, "green:N red:E", {}),
        (1, 1, "orange:E", {}),
        (2, 1, "", {}),
        (3, 1, "green:E", {}),
        (0, 2, "blue:W red:S", {"W": "hidden"}),
        (2, 2, "blue:W purple:E", {}),
        (3, 2, "blue:W", {"W": "wall"}),
    ]
]
ACROSS = [room(-1, 0, "E"), gate(), room(1, 0, "S"), room(1, 1)]
ROW = [gate(), room(0, 1, "E"), room(1, 1, "E"), room(2, 1)]

# fmt: off
CASES = {
    "a lurker stays": (dungeon(BOOK, [0, 0], roll="yellow", movement=["lurking"]), "0,0"),
    "through a wall and over a gap": (dungeon(BOOK, [3, 2], roll="blue", passes=["wall"]), "3,2 2,2 0,2"),
    "fast takes one more room": (dungeon(BOOK, [3, 0], roll="purple", movement=["fast"]), "3,0 2,0 2,1 2,2"),
    "slow takes one room": (
        dungeon(BOOK, [1, 0], roll="orange", movement=["slow"], passes=["locked", "hidden"]), "1,0 1,1"),
    "wraps round, then no backtracking": (dungeon(BOOK, [3, 1], roll="green"), "3,1 0,1 0,0 1,0 2,0 3,0"),
    "contrary reverses only its first step": (dungeon(BOOK, [0, 2], movement=["contrary"]), "0,2 0,1 1,1"),
    "the Entrance is crossed despite the target": (dungeon(ACROSS, [-1, 0], [blue(0, 0)]), "-1,0 0,0 1,0 1,1"),
    "the Entrance is not entered with a gap beyond": (
        dungeon([room(-1, 0, "E"), gate(), room(0, 1), room(1, 1), room(2, 1), room(2, 0)], [-1, 0]), "-1,0"),
    "slow crosses the Entrance in its one step": (dungeon(ACROSS, [-1, 0], movement=["slow"]), "-1,0 0,0 1,0"),
    "the Entrance out of darkness": (dungeon([gate(), room(1, 0), room(2, 0, "E")], [2, 0]), "2,0 0,0 1,0"),
    "the Entrance is not entered when its far link is shut": (
        dungeon([room(-1, 0, "E"), gate(E="locked"), room(1, 0)], [-1, 0]), "-1,0"),
    "the Entrance is crossed only once": (
        dungeon([*ACROSS[:3], room(1, 1, "W"), room(0, 1, "N"), room(0, -1)], [-1, 0]), "-1,0 0,0 1,0 1,1 0,1"),
    "gotcha stops a fast monster": (dungeon(ROW, [0, 1], [blue(1, 1)], movement=["fast"]), "0,1 1,1"),
    "gotcha from the start": (dungeon(ROW, [0, 1], [blue(0, 1)]), "0,1"),
    "the dead and others are no target": (
        dungeon(ROW, [0, 1], [blue(1, 1, dead=True), {"colour": "green", "at": [1, 1]}]), "0,1 1,1 2,1"),
    "fast goes on after a locked door": (
        dungeon([gate(), room(0, 1, "E"), room(1, 1, "S", S="locked"), room(1, 2), room(2, 1)], [0, 1],
                movement=["fast"]), "0,1 1,1 2,1"),
    "fast without an arrow stays": (dungeon([gate(), room(0, 1), room(1, 1)], [0, 1], movement=["fast"]), "0,1"),
    "a wall facing darkness stops it": (dungeon([gate(), room(0, 1), room(1, 1, "E", E="wall")], [1, 1]), "1,1"),
    "the wall it arrives by is ignored": (
        dungeon([gate(), room(0, 1, W="wall"), room(1, 1, "E")], [1, 1]), "1,1 0,1"),
    "contrary with no way stays": (
        dungeon([gate(), room(0, 1), room(1, 1, "E", W="hidden"), room(2, 1)], [1, 1], movement=["contrary"]), "1,1"),
    "alone in its row it stays": (dungeon([gate(), room(0, 1, "E")], [0, 1]), "0,1"),
}
# fmt: on


@pytest.fixture
def run(tmp_path):
    def run(*contents, options=("--json",)):
        files = [tmp_path / f"{number}.json" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            if content is not None:
                file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = CliRunner().invoke(main, ["monster-turn", *options, *map(str, files)], catch_exceptions=False)
        return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()] if options else result.output

    return run


@pytest.mark.parametrize(("written", "path"), CASES.values(), ids=CASES)
def test_worked_case(run, written, path):
    status, [line] = run(written)
    assert (status, line["paths"]) == (0, {"m": [[int(n) for n in at.split(",")] for at in path.split()]})


@pytest.mark.parametrize(
    ("rooms", "start", "follower"),
    [
        ([gate(), room(0, 1, "E", E="locked"), room(1, 1)], [0, 1], [[0, 1], [1, 1]]),
        ([room(-1, 0, "E", E="locked"), gate(), room(1, 0)], [-1, 0], [[-1, 0]]),
    ],
    ids=["a smasher opens the way", "but never the Entrance's links"],
)
def test_smashers_move_first(run, rooms, start, follower):
    written = dungeon(rooms, start)
    written["monsters"].append({"id": "smasher", "at": start, "base": "blue", "smashes_doors": True})
    [line] = run(written)[1]
    assert line["paths"]["m"] == follower
    assert len(line["paths"]["smasher"]) > 1


def test_without_json_it_says_why_each_stopped(run):
    assert "m: (0, 1) -> (1, 1) (Gotcha!" in run(dungeon(ROW, [0, 1], [blue(1, 1)]), options=())[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "not JSON"),
        (b'{"roll": "red",\n "rooms": [}', "line 2"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"roll": "r\xe9d"}', "UTF-8"),
        (b'{"roll": "red", "roll": "blue"}', "given twice"),
        (dungeon([room(0, 1), room(0, 1)], [0, 1]), "two rooms are in the one cell [0, 1]"),
        (dungeon(ROW, [7, 7]), "where there is no room"),
        (dungeon(ROW, [0, 0]), "in the Entrance"),
        (dungeon(ROW, [0, 1], [blue(9, 9)]), "blue munchkin"),
        (dungeon([room(0, 1, E="wall"), room(1, 1, W="door")], [0, 1]), "two kinds"),
        (dungeon(ROW, [0, 1], movement=["fast", "slow"]), "both fast and slow"),
        (dungeon(ROW, [0, 1], roll="pink"), "roll"),
        (dungeon(ROW, [0, 1], pases=["wall"]), "pases"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause_and_the_rest_go_on(run, content, cause):
    status, (bad, good) = run(content, dungeon(ROW, [0, 1]))
    assert status == 1
    assert cause in bad["error"]
    assert good["paths"] == {"m": [[0, 1], [1, 1], [2, 1]]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it_gives_the_same_result(run, encoding):
    text = json.dumps(dungeon(BOOK, [3, 2], roll="blue", passes=["wall"]), indent=1)
    typed = text.replace("\n", "\r\n").replace('"blue"', '" Blue"').replace('"W"', '"w "').replace("rooms", "ROOMS")
    clean, messy = run(text.encode(), typed.encode(encoding))[1]
    assert messy["paths"] == clean["paths"]
