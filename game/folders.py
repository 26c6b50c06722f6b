"""Where the game's own files and the user's files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries assets and levels inside the package; a checkout has them above it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"


def home() -> Path:
    """The user's folder for saves, settings and own levels. It may not exist yet."""
    if chosen := os.environ.get("AMAR_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("amar-tactics", appauthor=False)
