"""Count the taps of whole evenings on the table screen. docs/figures.md gives the method.

Run as `python -m tools.count_taps`, and with `--help` for shorter runs.
"""

import tempfile
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import click

from companion.rules.model.commands import Learn
from tools.drivers.browser import chromium, table_screen
from tools.drivers.server import Server
from tools.evening.box import GENERAL, TRAITS, Box
from tools.evening.camera import Tray, drawn
from tools.evening.finger import UNPAINTED, Finger
from tools.evening.hands import Hands
from tools.evening.plan import plan_evening
from tools.evening.replay import DICE, Replay
from vision.cards.cutouts import kept

SERIES = {
    "quest": ("quest", False, ("First evening", "Second evening")),
    "taught": ("quest", True, ("Box fully taught",)),
    "cards": ("cards", False, ("Card game, first evening",)),
    "cards-taught": ("cards", True, ("Card game, box fully taught",)),
}
"""Each starts from a fresh install: its game, whether the box is taught beforehand, and its evenings."""
box_of, plan_of = cache(Box), cache(plan_evening)


def teach_everything(table, box, *, with_pictures):
    """Gives each component's entry."""
    for subject, facts in GENERAL.items():
        table.submit(Learn(subject=subject, facts=facts))

    def picture(component):
        return {"picture": table.keep_picture(kept(drawn(component)[0]))} if with_pictures else {}

    for trait in TRAITS if with_pictures else ():
        table.submit(Learn(subject=f"{box.mode}_{trait.name.lower()}", facts=picture(trait)))
    for each in box.components:
        table.submit(Learn(kind=each.listed, facts=each.entry(box.mode) | picture(each)))
    return {each: table.view.box.find(each.listed, each.name, box.mode) for each in box.components}


def evenings(browser, server, series, *, has_camera, turns, seed):
    """Play a series, giving each evening's title and the finger that has counted it."""
    mode, is_taught, titles = SERIES[series]
    box, tray = box_of(mode, seed), Tray(server, seed) if has_camera else None
    subjects = teach_everything(server.table, box, with_pictures=has_camera) if is_taught else {}
    with closing(table_screen(browser, server, script=UNPAINTED)) as screen:
        for evening, title in enumerate(titles, 1):
            finger = Finger(screen)
            with _picture_of_failure(screen):
                Replay(plan_of(box, seed, evening, turns), Hands(finger, server.table, subjects, tray)).play()
            assert not screen.errors, screen.errors
            yield title, finger


@contextmanager
def _picture_of_failure(screen):
    try:
        yield
    except Exception as error:
        screen.page.evaluate("() => { document.adoptedStyleSheets = [] }")
        screen.page.screenshot(path=(path := Path(tempfile.mkdtemp()) / "screen.png"))
        error.add_note(f"The screen is in {path}")
        raise


def report(title, finger, turns):
    dice, scrolls = finger.taps.pop(DICE, 0), finger.scrolls.total() - finger.scrolls[DICE]
    each = (finger.taps.total(), finger.typed, scrolls, dice)
    print(
        "{}: {:.1f} taps a turn, {:.1f} characters, {:.1f} scrolls, {:.1f} dice".format(
            title, *(n / turns for n in each)
        )
    )
    causes = (f"{cause} {count}" + f" ({finger.scrolls[cause]} scrolls)" * bool(finger.scrolls[cause])
              for cause, count in finger.taps.most_common())  # fmt: skip
    print("   ", ", ".join(causes), flush=True)


@click.command()
@click.argument("series", nargs=-1, type=click.Choice(list(SERIES)))
@click.option("--camera/--no-camera", default=None, help="Only with it, or only without.")
@click.option("--turns", default=40)
@click.option("--seed", default=1, help="Another box, and other evenings.")
def main(series, camera, turns, seed):
    with chromium() as browser:
        for name in series or SERIES:
            for has_camera in (True, False) if camera is None else (camera,):
                with tempfile.TemporaryDirectory() as folder:
                    server = Server(Path(folder))
                    try:
                        for title, finger in evenings(
                            browser, server, name, has_camera=has_camera, turns=turns, seed=seed
                        ):
                            report(f"{title}, {'with' if has_camera else 'without'} the camera", finger, turns)
                    finally:
                        server.stop()


if __name__ == "__main__":
    main()
