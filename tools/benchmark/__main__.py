import shutil
import sys
import tempfile
from pathlib import Path

from tools.benchmark import devices, parts, tables

ALL = parts.rules, parts.command_line, parts.start_up, parts.api_and_pages
PARTS = {part.__name__: part for part in (*ALL, devices.browser, devices.buttons, devices.camera, devices.memory)}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
kept = Path("build/benchmark")  # The long past takes a minute to make, so it is made once.
if not kept.exists():
    draft = Path(tempfile.mkdtemp())
    tables.build(draft / "small", "small", 50)
    tables.build(draft / "large", "large", 50)
    tables.build(draft / "long", "large", 10 * tables.EVENING, saved_games=100)
    kept.parent.mkdir(exist_ok=True)
    shutil.move(draft, kept)
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        PARTS[name](
            {size: Path(shutil.copytree(kept / size, Path(scratch, size))) for size in ("small", "large", "long")}
        )
