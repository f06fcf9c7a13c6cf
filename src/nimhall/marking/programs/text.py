"""Text as editors save it and as programs print it."""

import codecs
import re

from nimhall.inputs import printable

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
_LONGEST_LINE = 200


def decoded(saved: bytes) -> str:
    """A file's text, from UTF-8, UTF-16 or Windows-1252, with plain line ends and no BOM."""
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = saved.decode("utf-16", "replace")
    elif b"\0" in saved[:2]:
        text = saved.decode("utf-16-le" if saved[0] else "utf-16-be", "replace")
    else:
        try:
            text = saved.decode("utf-8")
        except UnicodeDecodeError:
            text = saved.decode("cp1252", "replace")
    return _plain_line_ends(text.lstrip("\ufeff"))


def plain(printed: bytes) -> str:
    """A program's output without colours and cursor movements."""
    return _plain_line_ends(_ESCAPE.sub("", printed.decode("utf-8", "replace").replace("\xa0", " ")))


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def excerpt(text: str, first: int = 0, last: int = 0) -> str:
    """The first and last lines of a program's output, short and harmless enough to show."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    if len(lines) > first + last:
        lines = [*lines[:first], "...", *lines[len(lines) - last :]]
    return "\n".join(
        printable(line[:_LONGEST_LINE].expandtabs(4)) + "..." * (len(line) > _LONGEST_LINE) for line in lines
    )
