import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("AMAR_HOME", str(folder))
    yield folder
    # A save that is still being written would land in the next folder.
    if keeper := sys.modules.get("game.ui.battle.keeper"):
        keeper.wait_for_writes()


@pytest.fixture(autouse=True)
def no_late_frames(monkeypatch):
    """What a frame puts off would otherwise depend on how busy the machine is."""
    monkeypatch.setattr("game.ui.pacing.spent", lambda: 0.0)
