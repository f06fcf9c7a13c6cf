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


def hall(request: Request) -> Hall:
    shared: Hall = request.app.state.hall
    return shared


def check_nim_help(request: Request) -> None:
    """Call before anything that would help with Nim. It raises a Refusal while a lesson has hints locked.

    Even a plain game is help: the perfect computer would answer any position.
    """
    hall(request).classroom.check_nim_help(request)
