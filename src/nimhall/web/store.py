"""Each browser's own matches: journals appended to SQLite, and recovered by replay."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from nimhall.errors import TooLarge
from nimhall.web.database import Database
from nimhall.web.refusals import Refusal, Stale

MOST_MATCHES = 10_000
LONGEST_JOURNAL_BYTES = 1_000_000
_CACHED_MATCHES = 100


class Journalled(Protocol):
    journal: list[str]


Setup = TypeVar("Setup", bound=msgspec.Struct)
Played = TypeVar("Played", bound=Journalled)


@dataclass(frozen=True)
class Kind(Generic[Setup, Played]):
    """A sort of match. Its name and its setup's fields are stored, so they never change meaning."""

    name: str
    setup: type[Setup]
    build: Callable[[Setup, Sequence[str]], Played]


@dataclass
class Stored(Generic[Setup, Played]):
    id: int
    setup: Setup
    match: Played

    @property
    def version(self) -> str:
        return f"{self.id}.{len(self.match.journal)}"


class MatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: dict[str, Stored[Any, Any]] = {}
        self._cache_lock = Lock()

    def start(self, owner: str, kind: Kind[Setup, Played], setup: Setup) -> Stored[Setup, Played]:
        """Replace the owner's match of this kind. Past the limit, the match longest untouched makes room."""
        match = kind.build(setup, ())
        with self._database.writing() as sql:
            sql.execute("DELETE FROM matches WHERE owner = ? AND kind = ?", (owner, kind.name))
            sql.execute(
                "DELETE FROM matches WHERE id IN (SELECT id FROM matches ORDER BY changed DESC LIMIT -1 OFFSET ?)",
                (MOST_MATCHES - 1,),
            )
            row = (owner, kind.name, msgspec.json.encode(setup).decode(), time.time())
            match_id = sql.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, 0, 0, ?)", row).lastrowid or 0
            self._append(sql, match_id, 0, match.journal)
        return Stored(match_id, setup, match)

    @contextmanager
    def open(
        self, owner: str, kind: Kind[Setup, Played], version: str | None = None
    ) -> Iterator[Stored[Setup, Played]]:
        """The owner's match, for this caller alone. What it adds to the journal is saved as the block ends."""
        stored, saved = self._load(owner, kind)
        try:
            if version not in (None, stored.version):
                raise Stale
            yield stored
            if len(stored.match.journal) > saved:
                with self._database.writing() as sql:
                    self._append(sql, stored.id, saved, stored.match.journal[saved:])
                saved = len(stored.match.journal)
        finally:
            # A match that ran ahead of the disk is forgotten, and replayed next time.
            if len(stored.match.journal) == saved:
                self._remember(stored)

    def _load(self, owner: str, kind: Kind[Setup, Played]) -> tuple[Stored[Setup, Played], int]:
        with self._database.reading() as sql:
            query = "SELECT id, setup, lines FROM matches WHERE owner = ? AND kind = ?"
            if (row := sql.execute(query, (owner, kind.name)).fetchone()) is None:
                raise Refusal(404, "This browser has no game in progress. Games need cookies to be allowed.")
            match_id, setup_json, lines = row
            with self._cache_lock:
                if cached := self._cache.pop(f"{match_id}.{lines}", None):
                    return cached, lines
            query = "SELECT line FROM match_lines WHERE match = ? ORDER BY number"
            journal = [line for (line,) in sql.execute(query, (match_id,))]
        setup = msgspec.json.decode(setup_json, type=kind.setup)
        return Stored(match_id, setup, kind.build(setup, journal)), len(journal)

    def _remember(self, stored: Stored[Any, Any]) -> None:
        with self._cache_lock:
            self._cache[stored.version] = stored
            if len(self._cache) > _CACHED_MATCHES:
                del self._cache[next(iter(self._cache))]

    @staticmethod
    def _append(sql: sqlite3.Connection, match_id: int, saved: int, lines: Sequence[str]) -> None:
        # Matching on `lines` lets only one of two racing requests through, even from two processes.
        update = (
            "UPDATE matches SET lines = lines + ?, bytes = bytes + ?, changed = ? WHERE id = ? AND lines = ?"
        )
        if not sql.execute(update, (len(lines), sum(map(len, lines)), time.time(), match_id, saved)).rowcount:
            raise Stale
        if (
            sql.execute("SELECT bytes FROM matches WHERE id = ?", (match_id,)).fetchone()[0]
            > LONGEST_JOURNAL_BYTES
        ):
            raise TooLarge(
                "This match has reached the 1 MB that one match may store. Start a new one to play on."
            )
        rows = [(match_id, number, line) for number, line in enumerate(lines, saved)]
        sql.executemany("INSERT INTO match_lines VALUES (?, ?, ?)", rows)
