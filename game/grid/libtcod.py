"""The two parts of tcod that the game uses: sight and long paths."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace

# The package's own start imports its consoles, events and renderers too, which takes twice as long as these two.
if spec := find_spec("tcod"):
    sys.modules.setdefault("tcod", module_from_spec(spec))

# It also loads cffi's C parser, in a twelfth of the game's start, for a check that it makes only on Windows.
if sys.platform != "win32" and "cffi" not in sys.modules:
    sys.modules["cffi"] = ModuleType("cffi")
    vars(sys.modules["cffi"]).update(FFI=lambda: SimpleNamespace(cdef=len))
    import_module("tcod.cffi")
    del sys.modules["cffi"]

from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov
from tcod.path import CustomGraph, Pathfinder

__all__ = ["FOV_SYMMETRIC_SHADOWCAST", "CustomGraph", "Pathfinder", "compute_fov"]
