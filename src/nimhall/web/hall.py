"""What the routes of one server share."""

from starlette.requests import Request

from nimhall.web.capped import CappedWork
from nimhall.web.classroom.service import Classroom
from nimhall.web.database import Database
from nimhall.web.settings import Settings
from nimhall.web.store import MatchStore


class Hall:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.matches = MatchStore(database)
        self.capped = CappedWork()
        self.classroom = Classroom(settings, database)
        self.check_nim_help = self.classroom.check_nim_help
        """Called before anything that would help with Nim. A lesson with locked hints makes it raise a Refusal."""


def hall(request: Request) -> Hall:
    shared: Hall = request.app.state.hall
    return shared
