"""Checks in a container where the last release is installed and running, with a hotspot."""

import json
import tomllib
from typing import Any

from appliance import APP, HOTSPOT_SETTINGS, SETTINGS, fetch, game_in_progress, post, run, state, wait_for_service
from installer_checks import install, keeps_the_systems_numpy, only_the_service_can_read_the_hotspots_password

STEPS = 60


def is_within(old: Any, new: Any) -> bool:
    """Whether `new` says all that `old` does. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return bool(old == new)


def play_on(steps: int) -> None:
    for step in range(steps):
        choices = state()["prompt"]["choices"]
        if state()["game"]["result"] is None:
            post(**choices[step % len(choices)]["command"])


def saved() -> dict[str, Any]:
    game = state()["game"]
    kept = {key: game[key] for key in ("id", "mode", "turn", "turn_number", "players", "links", "options")}
    places = {key: [thing["at"] for thing in game[key]] for key in ("rooms", "monsters")}
    return {"games": json.loads(fetch("/api/games")), **kept, **places}


def upgrades_with_its_saved_games() -> str:
    wait_for_service()
    old = run(f"/usr/local/bin/{APP}", "--version")
    post(type="new_game", mode="cards", players=[{"name": "Cy", "colour": "green"}, {"name": "Di", "colour": "red"}])
    play_on(STEPS)
    game_in_progress()
    play_on(STEPS)
    before, revision, hotspot = saved(), state()["revision"], tomllib.loads(SETTINGS.read_text())["hotspot"]
    install()
    assert is_within(before, saved()), (before, saved())  # With the cookie from before, so the code is the same.
    assert state()["revision"] >= revision
    assert tomllib.loads(HOTSPOT_SETTINGS.read_text())["hotspot"] == hotspot
    post(type="undo")
    post(type="redo")
    assert is_within(before, saved()), (before, saved())
    play_on(STEPS)
    new = run(f"/usr/local/bin/{APP}", "--version")
    return f"from {old.split()[-1]} to {new.split()[-1]}: {len(before['games'])} games, undo, and play goes on"


CHECKS = [upgrades_with_its_saved_games, keeps_the_systems_numpy, only_the_service_can_read_the_hotspots_password]
