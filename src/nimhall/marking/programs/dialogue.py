"""A teacher's description of an interactive program: its prompts, and what it announces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from nimhall.errors import InvalidSetup
from nimhall.inputs import listed, quoted
from nimhall.marking.programs.answers import NUMBER
from nimhall.marking.programs.faults import Heaps
from nimhall.marking.programs.settings import Table, starter
from nimhall.nim.colours import COLOURS

SHIPPED = "nimhall"
USUAL_TRIES = ("too-many", "zero", "negative", "empty", "unknown")
TRIES = (*USUAL_TRIES, "fraction", "word")

_PLACEHOLDER = re.compile(r"\{([A-Za-z_]+)\}")
_PROMPT_REACH = 1000

Pattern = re.Pattern[str]


@dataclass(frozen=True)
class Prompt:
    role: Literal["first", "move", "other"]
    pattern: Pattern
    send: str = ""

    @property
    def fields(self) -> list[str]:
        return _PLACEHOLDER.findall(self.send)

    def reply(self, values: Mapping[str, str]) -> str:
        return _PLACEHOLDER.sub(lambda found: values[found[1]], self.send)


@dataclass(frozen=True)
class Dialogue:
    colours: tuple[tuple[str, ...], ...]
    """For each heap, what the program calls it. The first name is the one to type."""
    prompts: tuple[Prompt, ...]
    first: Mapping[str, str]
    """What to type so that the human or the computer starts. Empty if the program does not ask."""
    computer_move: Pattern
    wins: Mapping[str, Pattern]
    board: Pattern | None
    marker: str
    tries: tuple[str, ...]

    @property
    def steps(self) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.role == "move"]

    def prompt_ending(self, text: str, expected: Prompt) -> Prompt | None:
        """The prompt on the last line of `text`. Of several, the one that ends last, or the expected one."""
        text = text[-_PROMPT_REACH:]
        last_line = text.rstrip().rfind("\n") + 1
        ends = {p: found.end() for p in self.prompts for found in p.pattern.finditer(text)}
        on_last_line = [prompt for prompt, end in ends.items() if end > last_line]
        return max(on_last_line, key=lambda prompt: (ends[prompt], prompt is expected), default=None)

    def announced(self, found: re.Match[str]) -> str:
        """The computer's move, in our own notation."""
        parts = _captured(found)
        called = parts.get("colour", "").casefold()
        heap = next((at for at, names in enumerate(self.colours) if called in map(str.casefold, names)), None)
        return f"{called if heap is None else COLOURS[heap]} {parts.get('count', '')}"

    def shown(self, found: re.Match[str]) -> Heaps:
        """The heaps on a printed board. One that is left off is empty."""
        drawn = [_captured(found).get(name, "") for name in COLOURS[: len(self.colours)]]
        if self.marker:
            return tuple(text.casefold().count(self.marker.casefold()) for text in drawn)
        return tuple(int(text or 0) for text in drawn)

    def declared(self, text: str) -> tuple[str, re.Match[str]] | None:
        """Who is first said to win in `text`."""
        said = [(who, found) for who, pattern in self.wins.items() if (found := pattern.search(text))]
        return min(said, key=lambda item: (item[1].start(), -item[1].end()), default=None)


def _captured(found: re.Match[str]) -> dict[str, str]:
    return {name.partition("__")[0]: text for name, text in found.groupdict().items() if text is not None}


def read_dialogue(name: str, heaps: int) -> Dialogue:
    """The dialogue in a file, or the one that describes `nimhall nim play`."""
    if name == SHIPPED and not Path(name).is_file():
        table = Table.parse(starter("dialogue"), f"The {SHIPPED} dialogue")
    elif Path(name).exists():
        table = Table.read(Path(name))
    else:
        raise InvalidSetup(
            f"There is no dialogue file {quoted(name, 200)}. 'nimhall nim starter dialogue' prints one to edit."
        )
    table.allow(
        "computer_move", "human_wins", "computer_wins", "board", "marker", "illegal",
        "colours", "first", "move", "other",
    )  # fmt: skip
    colours = _colours(table.table("colours"), heaps)
    names = sorted((name for names in colours for name in names), key=len, reverse=True)
    marker = table.text("marker") if "marker" in table.values else ""
    size = rf"(?:[ \t]*{re.escape(marker)})*" if marker else r"[ \t]*-?\d{1,20}"
    size += r"[ \t]*"  # Nobody who copies a board from the screen can see the spaces that end its lines.
    tries = table.texts("illegal") if "illegal" in table.values else USUAL_TRIES
    table.among(tries, TRIES, "illegal move")
    first = table.table("first")
    first.allow("prompt", "human", "computer")
    asks = [Prompt("first", _pattern(first, "prompt"))] if first.values else []
    return Dialogue(
        colours,
        (*asks, *_steps(table), *(_prompt(other, "other", ()) for other in table.tables("other"))),
        {who: _typed(first, who) for who in ("human", "computer") if asks},
        _pattern(table, "computer_move", colour="|".join(map(re.escape, names)), count=NUMBER),
        {who: _pattern(table, f"{who}_wins") for who in ("human", "computer")},
        _pattern(table, "board", **dict.fromkeys(COLOURS[:heaps], size)) if "board" in table.values else None,
        marker,
        tuple(tries),
    )


def _colours(table: Table, heaps: int) -> tuple[tuple[str, ...], ...]:
    table.allow(*COLOURS[:heaps])
    given = [table.texts(name) if name in table.values else [name] for name in COLOURS[:heaps]]
    if not all(names and all(name.strip() and name.isprintable() for name in names) for names in given):
        raise table.error("each colour needs a name on one line.")
    taken = [name for names in given for name in {name.casefold() for name in names}]
    if shared := [name for name in taken if taken.count(name) > 1]:
        raise table.error(f"two colours are called {quoted(shared[0])}.")
    return tuple((*names, *[own] * (own not in taken)) for names, own in zip(given, COLOURS, strict=False))


def _steps(table: Table) -> list[Prompt]:
    steps = [_prompt(step, "move", ("colour", "count")) for step in table.tables("move")]
    if not steps:
        raise table.error("there is no [[move]], with the prompt for a move and what to send.")
    if sorted(field for step in steps for field in step.fields) != ["colour", "count"]:
        raise table.error("the [[move]] tables must send {colour} once and {count} once between them.")
    return steps


def _prompt(table: Table, role: Literal["move", "other"], fields: tuple[str, ...]) -> Prompt:
    table.allow("prompt", "send")
    prompt = Prompt(role, _pattern(table, "prompt"), _typed(table, "send"))
    _check_placeholders(table, "send", prompt.fields, fields)
    return prompt


def _typed(table: Table, key: str) -> str:
    if len(text := table.text(key)) > 200:
        raise table.error(f"{key} may be at most 200 characters long.")
    return text


def _check_placeholders(table: Table, key: str, used: list[str], known: tuple[str, ...]) -> None:
    if unknown := [name for name in used if name not in known]:
        advice = f" Use {listed(['{' + name + '}' for name in known])}." if known else ""
        raise table.error(f"{{{unknown[0]}}} means nothing in {key}.{advice}")


def _pattern(table: Table, key: str, **placeholders: str) -> Pattern:
    """A regular expression in which each of the placeholders must occur."""
    text = table.text(key)
    used = _PLACEHOLDER.findall(text)
    _check_placeholders(table, key, used, tuple(placeholders))
    if missing := [name for name in placeholders if name not in used]:
        raise table.error(f"{key} must contain {{{missing[0]}}}.")
    serial = count()
    expanded = _PLACEHOLDER.sub(lambda name: f"(?P<{name[1]}__{next(serial)}>{placeholders[name[1]]})", text)
    try:
        pattern = re.compile(expanded, re.IGNORECASE | re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise table.error(
            f"{key} = {quoted(text, 80)} is not a regular expression: {getattr(error, 'msg', error)}. "
            "To match one of ( ) [ ] ? * + | as it is, put a backslash before it."
        ) from None
    if pattern.search(""):
        raise table.error(f"{key} = {quoted(text, 80)} matches even when nothing is printed.")
    return pattern
