"""The two parts of tcod that the game uses: sight and long paths."""

import sys
from importlib.util import find_spec, module_from_spec

# The package's own start imports its consoles, events and renderers too, which takes twice as long as these two.
if spec := find_spec("tcod"):
    sys.modules.setdefault("tcod", module_from_spec(spec))

from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov
from tcod.path import CustomGraph, Pathfinder

__all__ = ["FOV_SYMMETRIC_SHADOWCAST", "CustomGraph", "Pathfinder", "compute_fov"]
