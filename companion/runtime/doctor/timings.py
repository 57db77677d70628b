"""How long the readers and a tap take on this computer, by the clock on the wall."""

import statistics
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.runtime.doctor.findings import Finding
from companion.runtime.doctor.system import nearest_folder
from companion.runtime.pictures import recode
from companion.storage import Journal
from companion.table import Table
from vision.cards.drawing import draw_card, lay
from vision.cards.facts import Value
from vision.cards.finder import find_cards
from vision.cards.known import KnownCards
from vision.cards.reader import CardReader, Cutout
from vision.dice.reader import Reader
from vision.dice.tray import TrayDie, draw_tray
from vision.pixels import Picture
from web.app import create_app
from web.service import Service

REPEATS = 5
SLOWEST_DICE_MS = SLOWEST_TAP_MS = 1000
TEST_THROW: list[TrayDie] = [("d6", 4, "blue"), ("d6", 1, "red"), ("d6", 6, "green")]
TEST_PLAYERS = [{"name": colour, "colour": colour} for colour in ("blue", "red", "green", "yellow")]
TEST_CARD: dict[str, Value] = {"kind": "monster", "name": "Grumpy Kettle", "level": 6, "treasures": 2}
SLOWEST_KNOWN_CARD_MS, SLOWEST_NEW_CARD_MS = 5000, 40_000
REINSTALL = "Install the program again."


def _milliseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def _judged(detail: str, *, is_slow: bool) -> Finding:
    if is_slow:
        return Finding("FAIL", f"{detail} That is slow.", "Close other programs, and check power, heat and the card.")
    return Finding("ok", detail)


def check_dice_reader() -> Finding:
    reader, picture = Reader(), draw_tray(TEST_THROW, 1)
    values = sorted(str(die.value) for die in reader.read(picture, "d6").dice)
    thrown = sorted(str(value) for _, value, _ in TEST_THROW)
    if values != thrown:
        detail = f"A test picture of {', '.join(thrown)} was read as {', '.join(values) or 'no dice'}."
        return Finding("FAIL", detail, REINSTALL)
    taken = _milliseconds(lambda: reader.read(picture, "d6"))
    return _judged(f"Three drawn dice are read correctly in {taken:.0f} ms.", is_slow=taken > SLOWEST_DICE_MS)


def _tray_with_card() -> tuple[Picture, Picture]:
    card = draw_card(TEST_CARD)
    return lay(draw_tray([], 0), card, (400, 300), 440, 20), card


def check_known_card() -> Finding:
    (picture, card), known = _tray_with_card(), KnownCards()
    known.add("test", card)
    if [seen.known for seen in find_cards(picture, known)] != ["test"]:
        return Finding("FAIL", "A drawn card was not known again.", REINSTALL)
    taken = _milliseconds(lambda: find_cards(picture, known), repeats=3)
    return _judged(f"A drawn card is known again correctly in {taken:.0f} ms.", is_slow=taken > SLOWEST_KNOWN_CARD_MS)


def check_new_card() -> Finding:
    """This takes a second process and much memory, so it is not for a service in play."""
    picture = _tray_with_card()[0]
    if not (cards := find_cards(picture, KnownCards())):
        return Finding("FAIL", "A drawn card was not found.", REINSTALL)
    cutout, facts = Cutout.of(picture, cards[0].corners), dict[str, Value]()
    with CardReader() as reader:
        loading = _milliseconds(reader.warm, repeats=1)
        taken = _milliseconds(lambda: facts.update(reader.read(cutout).facts), repeats=1)
    if wrong := [name for name, value in TEST_CARD.items() if facts.get(name) != value]:
        return Finding("FAIL", f"A drawn card was misread in its {', '.join(wrong)}.", REINSTALL)
    detail = f"A drawn card is read correctly in {taken:.0f} ms, after {loading:.0f} ms to load the reader."
    return _judged(detail, is_slow=taken > SLOWEST_NEW_CARD_MS)


def check_tap(data_dir: Path) -> Finding:
    """In a game of its own, on the disk that the real ones are on. The network's share is left out."""
    with tempfile.TemporaryDirectory(dir=nearest_folder(data_dir)) as folder, closing(Journal(Path(folder))) as journal:
        table = Table(journal)
        phone = create_app(Service(table, recode)).test_client()
        code = {"Authorization": f"Bearer {table.view.code}"}

        def tap(**command: object) -> bool:
            saved = phone.post("/api/commands", json={"id": str(uuid.uuid4()), **command}, headers=code)
            return saved.status_code == phone.get("/table", headers=code).status_code == 200

        if not tap(type="new_game", mode="quest", players=TEST_PLAYERS):
            return Finding("FAIL", "A test game could not be begun.", REINSTALL)
        taken = _milliseconds(lambda: tap(type="adjust", player="blue", stat="gear", by=1))
    return _judged(f"A tap is saved and the table's page drawn in {taken:.0f} ms.", is_slow=taken > SLOWEST_TAP_MS)
