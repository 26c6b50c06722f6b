"""Saving and reloading, with the questions that they may raise."""

from collections.abc import Callable

from game.content.editing.draft import Draft, Faulty, Refused
from game.storage.envelope import StorageError
from game.ui.editor.desk import Desk
from game.ui.scenes.message import Message

Then = Callable[[], object] | None


def save(desk: Desk, then: Then = None) -> None:
    """`then` is called once the level is safely written."""
    file = desk.file
    if file.read_only:
        _save_copy(desk, then)
    elif file.changed_on_disk():
        words = f"Something else has written {file.path} since it was opened here. Loading it can be undone."
        answers = {
            "Overwrite it": lambda: _write(desk, then),
            "Save a copy": lambda: _save_copy(desk, then),
            "Load it": lambda: _reload(desk),
            "Cancel": None,
        }
        desk.app.push(Message("The file has changed", words, answers))
    else:
        _write(desk, then)


def _reload(desk: Desk) -> None:
    desk.turn_to(desk.mode)
    if desk.edit(lambda _: desk.file.read()):
        desk.disk_fault = ""


def follow(desk: Desk) -> None:
    """The file has changed on disk. It is loaded again if it can be, and nothing here would be lost."""
    if desk.unsaved:
        desk.disk_fault = "The file has changed on disk. Saving will ask what to do."
        return
    try:
        draft = desk.file.read()
    except Faulty as faulty:
        fault = faulty.faults[0]
        desk.disk_fault = (
            f"The file on disk has broken, so this is its last sound state. Line {fault.line}: {fault.message[:120]}"
        )
    else:
        desk.turn_to(desk.mode)
        desk.edit(lambda _: draft)
        desk.app.toast("The file changed on disk, and has been loaded again.")


def _write(desk: Desk, then: Then) -> None:
    try:
        desk.file.save(desk.draft.source.text)
    except StorageError as error:
        _failed(desk, error, then)
    else:
        _done(desk, f"Saved {desk.file.path}", then)


def _save_copy(desk: Desk, then: Then) -> None:
    try:
        copy = desk.file.copy_of(desk.draft)
        desk.history.adopt(Draft(desk.draft.source, copy.path))
    except (StorageError, Refused) as error:
        desk.app.push(Message("The level was not saved", str(error)))
    else:
        desk.file = copy
        _done(desk, f"Saved as your own copy, {copy.path}", then)


def _failed(desk: Desk, error: StorageError, then: Then) -> None:
    answers = {"Save a copy": lambda: _save_copy(desk, then), "Cancel": None}
    desk.app.push(Message("The level was not saved", f"{error} The old file is as it was.", answers))


def _done(desk: Desk, notice: str, then: Then) -> None:
    desk.disk_fault = ""
    desk.app.toast(notice)
    if then:
        then()
