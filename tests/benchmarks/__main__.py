"""`python -m tests.benchmarks [GROUP ...]`: the game's figures beside their baselines. See docs/performance.md."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from game.cli.main import tune_process

USUAL = ("startup", "frames", "simulation", "rest", "memory", "sizes")
GROUPS = (*USUAL, "lab", "hour")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)} (default: the first six)")
    groups = parser.parse_args().groups or USUAL
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)}; choose from {', '.join(GROUPS)}")
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    tune_process()
    for group in groups:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["AMAR_HOME"] = folder
            print(f"\n{group}", flush=True)
            for row in importlib.import_module(f"tests.benchmarks.{group}").rows(Path(folder)):
                print(f"  {row}", flush=True)


if __name__ == "__main__":
    main()
