"""The one SQLite file: opening it safely, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from nimhall.errors import InvalidSetup

FILE_NAME = "nimhall.sqlite3"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"nimh")
_SCHEMA = Path(__file__).with_name("schema")


class Database:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / FILE_NAME
        self._lock = RLock()
        try:
            self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._prepare()
        except sqlite3.OperationalError as error:
            raise InvalidSetup(
                f"Cannot use {self.path}: {error}. Choose another folder with --data."
            ) from error
        except sqlite3.DatabaseError as error:
            raise self._refusal(f"is damaged ({error})") from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk once the block ends."""
        with self._lock, self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _refusal(self, reason: str) -> InvalidSetup:
        return InvalidSetup(
            f"{self.path} {reason}. It was left untouched. Move it away, or choose another folder with --data."
        )

    def _pragma(self, text: str) -> object:
        row = self._connection.execute(f"PRAGMA {text}").fetchone()
        return row and row[0]

    def _prepare(self) -> None:
        is_new = self._pragma("page_count") == 0
        if not is_new:
            self._check()
        # Not WAL, which fails on the network drives that hold many school home folders.
        for setting in (
            "journal_mode = TRUNCATE",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            self._pragma(setting)
        if is_new:
            tables = "".join(file.read_text(encoding="utf-8") for file in sorted(_SCHEMA.glob("*.sql")))
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            self._connection.executescript(f"BEGIN IMMEDIATE; {tables} {marks} COMMIT;")

    def _check(self) -> None:
        if self._pragma("application_id") != _APPLICATION_ID:
            raise self._refusal("is not a nimhall database")
        if (version := self._pragma("user_version")) != FORMAT_VERSION:
            raise self._refusal(
                f"has format {version}, from a newer nimhall; this one reads format {FORMAT_VERSION}"
            )
        if (verdict := self._pragma("quick_check(1)")) != "ok":
            raise self._refusal(f"is damaged ({' '.join(str(verdict).split())})")
