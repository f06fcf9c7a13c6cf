"""The header of a log: which column is which, and what separates them."""

import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from nimhall.errors import InvalidSetup
from nimhall.inputs import listed, quoted
from nimhall.marking.logs.cells import tidy

DOOR_ROLES = ("car", "pick", "opened", "final")
SPACES = " "
SEPARATORS = (",", ";", "\t", "|", SPACES)
MEANINGS = {
    "car": "the door with the car",
    "pick": "the first pick",
    "opened": "the door that the host opened",
    "final": "the final door",
    "won": "the score",
}

# Names are matched in lower case with all but letters and digits removed, so one pattern
# covers firstPick, first_pick and First pick.
_FILLER = "the|door|number|num|nr|no|index|idx|position|pos|location|loc|behind|with|of|by|is|was|has|did"
_PLAYER = f"(?:{_FILLER}|(?:player|contestant|user|guest)s?|my|your)*"
_HOST = f"(?:{_FILLER}|(?:host|monty|montyhall|presenter)s?|goat)*"
_CHOICE = "(?:pick(?:ed|s)?|choice|chosen?|chooses?|guess(?:ed)?|select(?:ed|ion)?)"
_FIRST = "(?:first|1st|initial|initially|init|original|orig|start|starting|old)"
_LAST = "(?:final|finally|second|2nd|last|new|end|ending)"
_SURE_NAMES = {
    "car": f"(?:{_FILLER})*(?:car|prize|winning|treasure|(?:win|winner|correct|right)door)(?:{_FILLER})*",
    "pick": f"{_PLAYER}(?:{_FIRST}{_PLAYER}{_CHOICE}?|{_CHOICE}{_PLAYER}(?:{_FIRST}|1)?){_PLAYER}",
    "opened": f"{_HOST}(?:open(?:ed|s)?|reveal(?:ed|s)?|show(?:n|ed|s)?|removed|eliminated){_HOST}"
    f"|(?:host|monty)s?{_CHOICE}(?:{_FILLER})*",
    "final": f"{_PLAYER}(?:{_LAST}{_PLAYER}(?:{_CHOICE}|answer)?|{_CHOICE}{_PLAYER}(?:{_LAST}|2)){_PLAYER}"
    f"|{_CHOICE}?(?:door)?afterswitch",
    "won": f"{_PLAYER}(?:won|wins?|success|victory)(?:the)?(?:car|prize|game|flag|loss|lose|orlose|lost)?",
}
_FALLBACK_NAMES = {
    "car": "answer|target",
    "pick": "(?:player|contestant|user)s?(?:door)?|door",
    "opened": "(?:host|monty|goat)s?(?:door)?",
    "final": "switch(?:ed)?(?:to|door|todoor|choice|pick)|finaldecision",
    "won": "(?:game|final)?(?:result|outcome)|correct|(?:is)?winner|score|gotcar",
}
"""Names that may mean something else, and count only where no column has a sure name."""
_LONGEST_NAME = 40

_WORD = re.compile(r"[^\W\d_]+")
_SPACED_CELL = re.compile(r'"([^"]*)"|((?i:door) [0-9A-Ca-c]\b\S*|\S+)')


def split(line: str, separator: str, following: Iterable[str] = ()) -> list[str]:
    """The cells of a row. A quoted cell may run on into the `following` lines."""
    if separator == SPACES:
        return [inside or plain for inside, plain in _SPACED_CELL.findall(line)]
    if '"' not in line:
        return line.split(separator)
    lines = (f"{each}\n" for each in chain([line], following))
    cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    # A spreadsheet that took each row for one cell saves it back in quotes.
    return cells[0].split(separator) if len(cells) == 1 else cells


@dataclass(frozen=True)
class Header:
    row: int
    separator: str
    names: tuple[str, ...]
    columns: Mapping[str, int]
    """The place of each column that matters, from left to right."""


def _squashed(name: str) -> str:
    if len(name) > 2 * _LONGEST_NAME:
        return ""
    without_units = re.sub(r"(?<=.)[(\[].*[)\]]", "", name)
    return re.sub(r"[\W_]", "", without_units.casefold())[:_LONGEST_NAME]


def _candidates(names: list[str]) -> dict[str, list[int]]:
    """For each role, the columns that could have it."""
    squashed = [_squashed(name) for name in names]
    found: dict[str, list[int]] = {}
    taken: set[int] = set()
    # The last three say that a row is from another game, or from no program at all.
    about_the_game = {"doors": "(?:n|num|numberof)?doors", "host": "host", "source": "source"}
    for patterns in (_SURE_NAMES, _FALLBACK_NAMES, about_the_game):
        for role, pattern in patterns.items():
            places = [i for i, name in enumerate(squashed) if i not in taken and re.fullmatch(pattern, name)]
            if places and role not in found:
                found[role] = places
                taken.update(places)
    return found


def _readings(line: str, separators: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
    # NumPy's savetxt writes the header as a comment.
    line = re.sub(r"^\ufeff*(# (?=[^\W\d]\S* \S))?", "", line)
    for separator in dict.fromkeys(separators):
        if separator != SPACES and separator not in line:
            continue
        if separator == SPACES:
            # In a table lined up with spaces, a single space may be part of a name.
            yield separator, [tidy(name) for name in re.split(r"\s{2,}", line.strip())]
        yield separator, [tidy(name) for name in split(line, separator)]


def _doors_named(found: Mapping[str, list[int]]) -> int:
    return sum(role in found for role in DOOR_ROLES)


def _clarity(found: Mapping[str, list[int]]) -> tuple[int, int]:
    return _doors_named(found), sum(len(places) == 1 for places in found.values())


def _best_reading(line: str, separators: Iterable[str]) -> tuple[str, list[str], dict[str, list[int]]]:
    readings = ((separator, names, _candidates(names)) for separator, names in _readings(line, separators))
    return max(readings, key=lambda reading: _clarity(reading[2]))


def read_header(line: str, row: int, separators: Iterable[str]) -> Header | None:
    """The header that `line` is, if it names all four doors."""
    if len(_WORD.findall(line)) < len(DOOR_ROLES):
        return None
    separator, names, found = _best_reading(line, separators)
    if _doors_named(found) < len(DOOR_ROLES):
        return None
    for role, places in found.items():
        if len(places) > 1:
            rivals = listed([f"{quoted(names[place])} (column {place + 1})" for place in places[:4]])
            raise InvalidSetup(
                f"Row {row:,}: {rivals} could each be {MEANINGS.get(role, f'the {role} column')}. "
                f"Call the right one '{role}', and remove the rest or call them 'other'."
            )
    columns = {role: place for role, (place,) in sorted(found.items(), key=lambda item: item[1])}
    return Header(row, separator, tuple(names), columns)


def what_is_missing(line: str, separators: Iterable[str]) -> str | None:
    """For a line that is nearly a header, the columns that it lacks."""
    _, names, found = _best_reading(line, separators)
    if _doors_named(found) < 2:
        return None
    missing = listed([f"{MEANINGS[role]} ('{role}')" for role in DOOR_ROLES if role not in found], "or")
    return f"the header has no column for {missing}. It has {listed([quoted(name) for name in names[:15]])}"
