"""One row under the header: a game, or something that is not one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nimhall.errors import InvalidSetup
from nimhall.inputs import plural, quoted
from nimhall.marking.logs.cells import DOOR_LABELS, Label, bare, door_label, score, tidy, whole_number
from nimhall.marking.logs.header import DOOR_ROLES, SPACES, Header

SET_ASIDE = {
    "paper": "tallied on paper, with no doors recorded",
    "other-doors": "not played with three doors",
    "other-host": "not played with the classic host",
    "text": "a summary or remark, not a game",
}

_SUMMARY = re.compile(r"(?:grand )?(?:totals?|sum|summary|average|mean|count|wins?|games)\b")
_PROSE = re.compile(r"^(?:stay|switch|result|overall)|[:=]|\s\S+\s")


class Written(NamedTuple):
    """A game with its doors as the log labels them."""

    car: Label
    pick: Label
    opened: Label
    final: Label
    won: bool | None


class BadRow(InvalidSetup):
    """Why a row is not a game, worded to follow 'Row 7: '."""


def _elsewhere(cells: Mapping[str, str]) -> str | None:
    source = bare(cells.get("source", ""))
    # A rehearsal's export gives that one source to every row, tallies too.
    if source == "paper" or (source == "rehearsal" and not any(tidy(cells[role]) for role in DOOR_ROLES)):
        return "paper"
    if whole_number(bare(cells.get("doors", ""))) not in (None, 3):
        return "other-doors"
    host = cells.get("host", "")
    if door_label(host) is not None:
        raise BadRow(
            f"'host' holds the door {quoted(tidy(host))}, so two columns could be the door that the host "
            "opened. Remove one or call it 'other'."
        )
    return None if bare(host) in ("", "classic") else "other-host"


def read_game(header: Header, cells: Mapping[str, str]) -> Written | str:
    """The game in `cells`, which are keyed by role, or the key in SET_ASIDE for a game of another kind."""

    def refuse(role: str, problem: str) -> BadRow:
        name, value = quoted(header.names[header.columns[role]]), tidy(cells[role])
        if not value:
            cure = "remove the row or the whole column" if role == "won" else "remove the row"
            return BadRow(f"the {name} cell is empty. Fill it in, or {cure}.")
        return BadRow(f"{name} is {quoted(value)}, which is not {problem}.")

    if reason := _elsewhere(cells):
        return reason
    doors: list[Label] = []
    for role in DOOR_ROLES:
        label = door_label(cells[role])
        # Once the host has opened the pick, a switch to 6 - pick - opened lands on no door at all.
        strays = role == "final" and doors[1] == doors[2] and isinstance(label, int)
        if label is None or not (label in DOOR_LABELS or strays):
            raise refuse(role, "one of three doors. Write them as 1 to 3, 0 to 2 or A to C")
        doors.append(label)
    won = score(cells["won"]) if "won" in cells else None
    if won is None and "won" in cells:
        raise refuse("won", "a win or a loss. Write 1 or 0, true or false, yes or no, or car or goat")
    car, pick, opened, final = doors
    return Written(car, pick, opened, final, won)


def by_role(header: Header, cells: list[str]) -> dict[str, str]:
    """The cells that matter. A row that does not line up with the header is refused."""
    width = len(header.names)
    if len(cells) != width and header.separator == "\t":
        cells = _without_alignment(header, cells)
    too_long = any(map(tidy, cells[width:]))
    if too_long or len(cells) <= max(header.columns.values()):
        sizes = f"it has {plural(len(cells), 'cell')} where the header in row {header.row:,} has {width:,}"
        if too_long:
            raise BadRow(f"{sizes}, so it is unclear which is which. Give every column a name.")
        raise BadRow(f"{sizes}, so it looks cut off. Complete it or remove it.")
    return {role: cells[place] for role, place in header.columns.items()}


def _without_alignment(header: Header, cells: list[str]) -> list[str]:
    """Programs line up columns with runs of tabs, of other lengths than in the header."""
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) != sum(map(bool, header.names)):
        return cells
    return [filled.pop(0) if name else "" for name in header.names]


def is_blank(line: str) -> bool:
    """True also for a row of empty cells, and for a line ruled across a table."""
    text = tidy(line)
    if re.fullmatch(r'[\s,;|"]*', text):
        return True
    return bool(re.fullmatch(r'[\s,;|"=+:*_─-╿-]*', text) and re.search(r"[=*_─-╿-]{2}|:-|-:", text))


def is_comment(line: str) -> bool:
    """Not true of #2 or of a spreadsheet's #N/A."""
    return bool(re.match(r"(?:#+|//)(?:\s|$)|```", tidy(line)))


def is_remark(header: Header, cells: list[str]) -> bool:
    """Whether a row that is not a game reads as words, such as a total, and not as a damaged game."""
    filled = [text for text in map(bare, cells) if text]
    if not filled or door_label(filled[0]) is not None or not re.search(r"[^\W\d]{2}", filled[0]):
        return False
    if _SUMMARY.match(filled[0]) or len(filled) == 1:
        return True
    places = [header.columns[role] for role in DOOR_ROLES]
    doors = sum(door_label(cells[place]) in DOOR_LABELS for place in places if place < len(cells))
    is_prose = header.separator == SPACES or bool(_PROSE.search(filled[0]))
    # Where the first column holds no doors it may hold names, and words there prove little.
    if 0 not in places:
        return is_prose and not doors
    return not doors or (is_prose and doors < 3)
