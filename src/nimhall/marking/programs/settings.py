"""Reading a teacher's TOML file, with messages that name the file and the key."""

import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from nimhall.errors import InvalidSetup, TooLarge
from nimhall.inputs import listed, quoted
from nimhall.marking.programs.text import decoded

LARGEST_FILE = 100_000

STARTERS = {
    "cpp": "nim.cpp",
    "java": "Nim.java",
    "python": "nim.py",
    "dialogue": "dialogue.toml",
    "rubric": "rubric.toml",
}


def starter(name: str) -> str:
    return (files("nimhall.marking.programs") / "starters" / STARTERS[name]).read_text(encoding="utf-8")


class Table:
    """A TOML table that knows where it came from."""

    def __init__(self, values: dict[str, object], place: str) -> None:
        self.values = values
        self._place = place

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            saved = file.read(LARGEST_FILE + 1)
        if len(saved) > LARGEST_FILE:
            raise TooLarge(f"{path} may be at most {LARGEST_FILE:,} bytes long.")
        # Text pasted from a page or a document has no-break spaces, which look like plain ones.
        return cls.parse(decoded(saved).replace("\xa0", " "), str(path))

    @classmethod
    def parse(cls, text: str, place: str) -> Self:
        try:
            return cls(tomllib.loads(text.rstrip("\x1a")), place)
        except (ValueError, RecursionError) as error:
            hint = ""
            if "\\" in str(error):
                hint = " Put a pattern that has backslashes in 'single quotes'."
            elif any(quote in text for quote in "\u201c\u201d\u2018\u2019"):
                hint = " Curly quotes must be straight ones."
            raise InvalidSetup(f"{place} is not valid TOML: {error}.{hint}") from None

    def error(self, message: str) -> InvalidSetup:
        return InvalidSetup(f"{self._place}: {message}")

    def allow(self, *keys: str) -> None:
        self.among(self.values, keys, "key")

    def among(self, given: Collection[str], known: Collection[str], what: str) -> None:
        for word in given:
            if word not in known:
                close = get_close_matches(word.lower(), list(known), 1)
                advice = f"Did you mean {close[0]}?" if close else f"Choose from {listed(known)}."
                raise self.error(f"there is no {what} {quoted(word)} here. {advice}")

    def required(self, key: str) -> object:
        if key not in self.values:
            raise self.error(f"{key} is missing.")
        return self.values[key]

    def text(self, key: str) -> str:
        return self._as_text(key, self.required(key))

    def texts(self, key: str) -> list[str]:
        """A list of texts, of which a single one needs no brackets."""
        value = self.required(key)
        return [self._as_text(key, item) for item in (value if isinstance(value, list) else [value])]

    def _as_text(self, key: str, value: object) -> str:
        if not isinstance(value, str | int) or isinstance(value, bool):
            raise self.error(f"{key} must be text in quotes, not {quoted(value)}.")
        return str(value)

    def table(self, key: str) -> "Table":
        if not isinstance(value := self.values.get(key, {}), dict):
            raise self.error(f"{key} must be one table, headed [{key}].")
        return Table(value, f"{self._place}, [{key}]")

    def tables(self, key: str) -> list["Table"]:
        value = self.values.get(key, [])
        items: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(item, dict) for item in items):
            raise self.error(f"{key} must be tables, each headed [[{key}]].")
        return [Table(item, f"{self._place}, [[{key}]] {at}") for at, item in enumerate(items, 1)]
