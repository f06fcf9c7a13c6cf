"""A file's bytes as blocks of whole lines, whatever its encoding and line ends."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import BinaryIO

from nimhall.errors import InvalidSetup, TooLarge

LONGEST_ROW = 100_000
BLOCK_BYTES = 1 << 16
"""Less than LONGEST_ROW, so only a line that spans blocks can be too long."""

_SAVE_AS_CSV = "Save the table as CSV and try again."
_NOT_TEXT = {
    b"PK\x03\x04": f"a spreadsheet (.xlsx or .ods) or a zip archive, not text. {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"an Office document (.xls), not text. {_SAVE_AS_CSV}",
    b"\x1f\x8b": "compressed with gzip. Unpack it first.",
    b"%PDF": f"a PDF, not text. {_SAVE_AS_CSV}",
    b"{\\rtf": f"rich text (.rtf), not plain text. {_SAVE_AS_CSV}",
}
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def _encoding(head: bytes) -> str:
    for signature, what in _NOT_TEXT.items():
        if head.startswith(signature):
            raise InvalidSetup(f"The log is {what}")
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # In UTF-16, every other byte of digits and separators is zero.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def blocks(file: BinaryIO, on_bytes: Callable[[int], None]) -> Iterator[tuple[int, str]]:
    """Yields (number of the first line, lines that each end in a newline), and reports the bytes read."""
    data = file.read(BLOCK_BYTES)
    encoding = _encoding(data)
    # Bytes that are not UTF-8 are kept, and `cells.tidy` reads them as Windows-1252.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    row, done, unfinished = 1, 0, ""
    while True:
        text = unfinished + decoder.decode(data, final=not data)
        if "\0" in text:
            row += text.count("\n", 0, text.index("\0"))
            raise InvalidSetup(f"Row {row:,} holds binary data, not text. {_SAVE_AS_CSV}")
        if len(text) > LONGEST_ROW and text.find("\n", 0, LONGEST_ROW + 1) < 0:
            raise TooLarge(f"Row {row:,} is longer than {LONGEST_ROW:,} characters. Write one game a row.")
        if not data and text and not text.endswith("\n"):
            text += "\n"
        end = text.rfind("\n") + 1
        if end:
            yield row, text[:end]
        if not data:
            return
        row += text.count("\n")
        unfinished = text[end:]
        done += len(data)
        on_bytes(done)
        data = file.read(BLOCK_BYTES)


class Lines:
    """Hands out a block at a time, and its lines one by one to a reader that needs them so."""

    def __init__(self, source: Iterator[tuple[int, str]]) -> None:
        self._source = source
        self._waiting: list[str] = []
        self.row = 0
        """The number of the last line handed out."""

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if not self._waiting:
            self.put_back(*next(self._source))
        self.row += 1
        return self._waiting.pop()

    @property
    def inside_block(self) -> bool:
        return bool(self._waiting)

    def next_block(self) -> tuple[int, str] | None:
        return next(self._source, None)

    def put_back(self, row: int, block: str) -> None:
        self._waiting = block.split("\n")[-2::-1]
        self.row = row - 1
