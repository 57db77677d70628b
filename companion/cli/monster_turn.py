"""quest-companion monster-turn"""

from pathlib import Path

import click

from companion.cli.reports import Report, report_each
from companion.rules.model.state import Stop
from companion.rules.quest.monster_turn import move_monsters
from companion.storage.dungeon_file import load_dungeon

WHY: dict[Stop, str] = {
    "gotcha": "Gotcha! Its target is here",
    "no_arrow": "no arrow of that colour",
    "lurking": "it is Lurking",
    "slow": "it is Slow",
    "fast": "it is Fast, and took one step more",
    "backtrack": "no backtracking",
    "entrance": "no room beyond the Entrance",
    "locked": "a locked door",
    "hidden": "a hidden door",
    "wall": "a wall",
    "barred": "the next room keeps it out",
}


@click.command("monster-turn")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON per file.")
@click.argument("files", metavar="DUNGEON.json...", nargs=-1, required=True)
def monster_turn(files: tuple[str, ...], as_json: bool) -> None:
    """Work out where the monsters of each dungeon go."""

    def examine(file: Path) -> Report:
        paths = move_monsters(*load_dungeon(file))
        return {"paths": {name: path.rooms for name, path in paths.items()}} if as_json else paths

    report_each(files, examine, _describe, as_json=as_json)


def _describe(paths: Report) -> str:
    lines = [f"{sum(len(path.rooms) > 1 for path in paths.values())} of {len(paths)} monsters move"]
    for name, path in paths.items():
        route = " -> ".join(f"({x}, {y})" for x, y in path.rooms)
        smashed = f"; doors smashed: {len(path.smashed)}" if path.smashed else ""
        shown = name if name.isprintable() else ascii(name)
        lines.append(f"  {shown}: {'' if len(path.rooms) > 1 else 'stays at '}{route} ({WHY[path.stop]}{smashed})")
    return "\n".join(lines)
