"""Users' text in files that a spreadsheet will open."""

import unicodedata

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def as_text(cell: str) -> str:
    """`cell`, with an apostrophe in front if a spreadsheet might run it as a formula.

    For text only: a negative number passed through here would stop being a number.
    """
    # Spreadsheets skip leading blanks, and some read full-width signs as the plain ones.
    start = unicodedata.normalize("NFKC", cell).lstrip()
    risky = start.startswith(_STARTS_A_FORMULA) or not cell[:1].isprintable()
    return f"'{cell}" if risky else cell
