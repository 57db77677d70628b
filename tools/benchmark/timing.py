"""Taking and printing timings."""

import statistics
import time
from collections.abc import Callable, Sequence


def timed(
    action: Callable[[], object],
    times: int,
    between: Callable[[], object] = int,
    clock: Callable[[], float] = time.perf_counter,
) -> list[float]:
    """Milliseconds for each run. `between` is not timed."""
    runs = []
    for _ in range(times):
        start = clock()
        action()
        runs.append((clock() - start) * 1000)
        between()
    return runs


def report(what: str, runs: Sequence[float]) -> None:
    slow = sorted(runs)[min(len(runs) - 1, int(len(runs) * 0.95))]
    print(f"{what:66}{statistics.median(runs):9.2f} ms median{slow:9.2f} ms p95   ({len(runs)} runs)", flush=True)
