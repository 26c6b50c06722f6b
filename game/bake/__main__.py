"""`python -m game.bake [BAKER ...]`"""

import argparse
import importlib
import os
import pkgutil
from collections.abc import Callable

import game.bake
from game.folders import ASSETS


def bakers() -> dict[str, Callable[[], object]]:
    names = (found.name for found in pkgutil.iter_modules(game.bake.__path__) if not found.name.startswith("_"))
    modules = {name: importlib.import_module(f"game.bake.{name}") for name in names}
    return {name: module.bake for name, module in modules.items() if hasattr(module, "bake")}


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    known = bakers()
    parser = argparse.ArgumentParser(prog="python -m game.bake", description=f"Rebuild {ASSETS} from its sources.")
    parser.add_argument("names", nargs="*", metavar="BAKER", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or list(known)
    if unknown := [name for name in names if name not in known]:
        parser.error(f'there is no baker "{unknown[0]}": choose from {", ".join(known)}')
    for name in names:
        print(f"Baking {name}", flush=True)
        try:
            known[name]()
        except game.bake.SourceError as error:
            parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
