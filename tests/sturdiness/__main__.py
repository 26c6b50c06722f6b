"""`python -m tests.sturdiness [GROUP ...]`: the full runs, of which pytest takes a share. See docs/performance.md."""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", OPENBLAS_NUM_THREADS="1")

from tests.sturdiness import battles, clicks, kills, limits, readers

# A trial takes a seed and an empty folder, raises if anything is amiss, and gives a tally of what it did.
GROUPS = {
    "battles": (battles.trial, 10_000),
    "clicks": (clicks.trial, 100_000 // clicks.INPUTS),
    "readers": (readers.trial, 300),
    "kill-game": (kills.game_trial, 200),
    "kill-editor": (kills.editor_trial, 200),
    "limits": (limits.trial, len(limits.CASES)),
}
_HUNG_SECONDS = 300


def run(group, seeds):
    """Goes on after a failure, and shows each kind once. Gives how many there were."""
    tally, failures, start = Counter(), Counter(), time.monotonic()
    for seed in seeds:
        faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["AMAR_HOME"] = folder
            try:
                tally += GROUPS[group][0](seed, Path(folder))
            except Exception as error:
                kind = (*traceback.extract_tb(error.__traceback__)[-1][:2], str(error)[:20])
                failures[kind] += 1
                details = traceback.format_exc() if failures[kind] == 1 else "as before"
                print(f"{group} --first {seed} --count 1 fails: {details}", flush=True)
    faulthandler.cancel_dump_traceback_later()
    counts = ", ".join(f"{count:,} {what}" for what, count in tally.most_common())
    print(f"{group}: {failures.total()} failures in {time.monotonic() - start:.0f} s. {counts}", flush=True)
    return failures.total()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sturdiness")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, help="how many seeds (default: the full run)")
    args = parser.parse_args()
    if unknown := set(args.groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}; choose from {', '.join(GROUPS)}")
    faulthandler.enable()
    counts = {group: args.count or GROUPS[group][1] for group in args.groups or GROUPS}
    return min(1, sum(run(group, range(args.first, args.first + count)) for group, count in counts.items()))


if __name__ == "__main__":
    sys.exit(main())
