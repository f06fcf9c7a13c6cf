"""Reading a whole log in one pass. Every row is counted, set aside with a reason, or refused."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import BinaryIO, TypeVar

from nimhall.errors import InvalidSetup
from nimhall.marking.logs.cells import DOOR_LABELS, door_label, tidy
from nimhall.marking.logs.header import (
    DOOR_ROLES,
    MEANINGS,
    SEPARATORS,
    SPACES,
    Header,
    read_header,
    split,
    what_is_missing,
)
from nimhall.marking.logs.log import Log, Played, Seen
from nimhall.marking.logs.numbering import Numbering
from nimhall.marking.logs.rows import BadRow, Written, by_role, is_blank, is_comment, is_remark, read_game
from nimhall.marking.logs.skimming import Key, Skimmer
from nimhall.marking.logs.text import Lines, blocks

LAST_HEADER_ROW = 1000

_WANTED = "A log starts with a row such as car,pick,opened,final,won and has one game a row."
_REMEMBERED_ROWS = 512
_STRAY_DOOR = -1

Counted = TypeVar("Counted")


def read_log(file: BinaryIO, on_bytes: Callable[[int], None] = lambda done: None) -> Log:
    lines = Lines(blocks(file, on_bytes))
    reader = _Reader(lines, _find_header(lines))
    while True:
        while lines.inside_block:
            reader.read_row(next(lines))
        if not (block := lines.next_block()):
            return reader.finish()
        if not reader.skim(*block):
            lines.put_back(*block)


def _looks_like_game(line: str, separators: Sequence[str]) -> bool:
    for separator in separators:
        cells = split(line, separator)
        doors = sum(door_label(cell) in DOOR_LABELS for cell in cells)
        # Among spaces, the words of a title are cells too.
        if doors >= len(DOOR_ROLES) and (separator != SPACES or 2 * doors > len(cells)):
            return True
    return False


def _find_header(lines: Lines) -> Header:
    separators: Sequence[str] = SEPARATORS
    complaint = "The log is empty."
    nearly = None
    for line in lines:
        if is_blank(line):
            continue
        complaint = f"None of the first {LAST_HEADER_ROW:,} rows is a header."
        if lines.row > LAST_HEADER_ROW:
            break
        if declared := re.fullmatch(r'"?sep=([^\w"])"?[,;]*', line.strip(" \ufeff"), re.IGNORECASE):
            separators = (declared[1], *SEPARATORS)
        elif header := read_header(line, lines.row, separators):
            return header
        elif _looks_like_game(line, separators):
            complaint = f"Row {lines.row:,} looks like a game, but no header above it names the columns."
            break
        elif missing := what_is_missing(line, separators):
            nearly = f"Row {lines.row:,}: {missing}."
        else:
            complaint = f"There is no header in rows 1 to {lines.row:,}."
    raise InvalidSetup(f"{nearly or complaint} {_WANTED}")


def _add(tally: dict[Counted, Seen], what: Counted, rows: int, row: int) -> None:
    before = tally.get(what, Seen(0, row))
    tally[what] = Seen(before.rows + rows, min(before.first_row, row))


class _Reader:
    def __init__(self, lines: Lines, header: Header) -> None:
        self._lines = lines
        self._first_header = header
        self._numbering = Numbering()
        self._tally: dict[Written | str, Seen] = {}
        self._doubt: InvalidSetup | None = None
        """About a row of words in several cells: a summary if no game follows, and else a damaged game."""
        self._use(header)

    def _use(self, header: Header) -> None:
        self._header = header
        self._skimmer = Skimmer(header)

        @lru_cache(maxsize=_REMEMBERED_ROWS)
        def meaning(*cells: str) -> Written | str:
            game = read_game(header, dict(zip(header.columns, cells, strict=True)))
            # All doors that do not exist count as one, which keeps the tally small.
            if isinstance(game, Written) and game.final not in DOOR_LABELS:
                return game._replace(final=_STRAY_DOOR)
            return game

        self._meaning = meaning
        self._skimmed = lru_cache(maxsize=_REMEMBERED_ROWS)(self._read_key)

    def _read_key(self, key: Key) -> Written | str:
        return self._meaning(*self._skimmer.cells(key))

    def _count(self, game: Written | str, rows: int, row: int) -> None:
        if isinstance(game, Written):
            if self._doubt:
                raise self._doubt
            if game not in self._tally:
                self._numbering.note(game, row)
        _add(self._tally, game, rows, row)

    def skim(self, row: int, block: str) -> bool:
        """Counts a block of regular rows at once. Counts nothing if any row needs a closer look."""
        keys = self._skimmer.keys(block)
        if keys is None:
            return False
        try:
            found = [(key, self._skimmed(key), rows) for key, rows in Counter(keys).items()]
        except BadRow:
            return False
        numbers: Sequence[int] = ()
        if any(game not in self._tally for _, game, _ in found):
            numbers = [number for number, line in enumerate(block.split("\n"), row) if line]
        for key, game, rows in found:
            self._count(game, rows, numbers[keys.index(key)] if numbers else row)
        return True

    def read_row(self, line: str) -> None:
        row = self._lines.row
        if not line:
            return
        cells = self._split(line, row)
        try:
            game = self._meaning(*by_role(self._header, cells).values())
        except BadRow as cause:
            self._read_other(line, cells, row, InvalidSetup(f"Row {row:,}: {cause}"))
        else:
            self._count(game, 1, row)

    def _split(self, line: str, row: int) -> list[str]:
        separator = self._header.separator
        try:
            cells = split(line, separator, self._lines)
            swallows_rows = self._lines.row > row and (
                len(cells) > len(self._header.names)
                or any(
                    "\n" in cell and cell.count(separator) >= len(self._header.names) - 1 for cell in cells
                )
            )
        except csv.Error:
            swallows_rows = True
        if swallows_rows:
            raise InvalidSetup(f"Row {row:,} opens a quotation mark and does not close it.")
        return cells

    def _read_other(self, line: str, cells: list[str], row: int, refusal: InvalidSetup) -> None:
        if is_blank(line):
            return
        if tuple(map(tidy, cells)) == self._header.names:
            self._doubt = None
        elif header := read_header(line, row, (self._header.separator, *SEPARATORS)):
            self._doubt = None
            self._use(header)
        elif is_comment(line):
            _add(self._tally, "text", 1, row)
        elif len(cells) == 1 and _looks_like_game(line, SEPARATORS):
            raise InvalidSetup(
                f"Row {row:,} has another separator than the header in row {self._header.row:,}."
            )
        elif is_remark(self._header, cells):
            _add(self._tally, "text", 1, row)
            if sum(bool(tidy(cell)) for cell in cells) > 1:
                self._doubt = self._doubt or refusal
        else:
            raise refusal

    def finish(self) -> Log:
        header = self._first_header
        if not self._tally.keys() - {"text"}:
            raise self._doubt or InvalidSetup(f"There are no games under the header in row {header.row:,}.")
        games: dict[Played, Seen] = {}
        set_aside = {}
        for game, seen in self._tally.items():
            if isinstance(game, Written):
                _add(games, self._numbering.counted_from_one(game), *seen)
            else:
                set_aside[game] = seen
        columns = {role: header.names[header.columns[role]] for role in MEANINGS if role in header.columns}
        return Log(games, self._numbering.names, columns, set_aside)
