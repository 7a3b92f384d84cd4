"""Finding the games that can be resumed."""

from contextlib import closing
from pathlib import Path

import msgspec

from hushboard.table.saves import database
from hushboard.table.saves.database import SaveError
from hushboard.table.saves.save import Save, reading, save_paths
from hushboard.table.saves.save_format import Place


class Unfinished(msgspec.Struct, frozen=True):
    id: int
    title: str
    map: str
    started: str
    round: int


class Shelf:
    """What a folder of saves holds at this moment, the newest first. Looking changes no game."""

    def __init__(self, folder: Path) -> None:
        self.unfinished: list[Unfinished] = []
        self.unreadable: list[str] = []
        self.interrupted: int | None = None
        """The game that was on the table at a crash. It may have ended, before anyone saw how."""
        database.keep_private(folder)
        for path in reversed(save_paths(folder).values()):
            database.keep_private(path, *database.files_beside(path))
            try:
                with closing(Save.open_to_read(path)) as save:
                    self._look_at(save)
            except SaveError as error:
                self.unreadable.append(str(error))

    def _look_at(self, save: Save) -> None:
        if save.place is Place.CLOSED:
            return
        match = save.load()
        with reading(save.path):
            rules, started = match.rules, save.started.isoformat()
            if not match.result:
                number = rules.scene(match.public).round
                self.unfinished.append(
                    Unfinished(save.id, rules.title, match.setup.map.name, started, number)
                )
        if save.place is Place.ON_THE_TABLE and self.interrupted is None:
            self.interrupted = save.id
