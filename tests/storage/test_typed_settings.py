import json

from game.storage.settings import Settings, load_settings, settings_path


def loaded(stored):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(json.dumps(stored))
    return load_settings()


def test_settings_are_read_as_people_type_them():
    typed = {"Animation speed": " Fast", "interface_scale": 150.0, "keys": {"End turn": ["Ctrl+X"]}}
    assert loaded(typed) == (Settings(150, animation_speed="fast", keys={"end_turn": ["ctrl+x"]}), "")


def test_a_mistyped_version_is_not_taken_for_another():
    assert '"version" must be 1.' in loaded({"version": "1"})[1]
    assert "another version" in loaded({"version": 2})[1]
