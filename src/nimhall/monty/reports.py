"""Odds and simulations in words and tables, for the terminal and for notebooks to lay out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import ceil, log10
from typing import NamedTuple

from nimhall.inputs import plural
from nimhall.monty.bayes import Bayes, named_doors
from nimhall.monty.hosts import Doors
from nimhall.monty.odds import GivenOpened, Odds
from nimhall.monty.rules import Monty
from nimhall.monty.simulation import Rate, Rates, Simulation
from nimhall.monty.tree import Pick

MOST_ROWS = 20
_LONGEST_FRACTION = 21
_ROUNDED = "about "
_PICK_STANDS = "A switcher who gets no offer keeps the pick."
_CAR_SHOWS = "A game in which the host shows a car is lost either way."
_BAYES_TERMS = (
    "Prior: the chance of a car there at the start. Likelihood: the chance that the host does this, if a car "
    "is there. Joint: their product. Posterior: the joint divided by the chance that he does this at all."
)
_WITH_NO_OFFER = {"fall": _CAR_SHOWS, "custom": f"{_PICK_STANDS} {_CAR_SHOWS}"}


class Bar(NamedTuple):
    strategy: str
    length: float
    text: str
    interval: tuple[float, float] | None = None
    exact: Fraction | None = None


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    bars: Sequence[Bar] = ()


class Report(NamedTuple):
    introduction: str
    tables: Sequence[Table]
    notes: Sequence[str]


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or 100%, which would say impossible or certain."""
    if chance.denominator == 1:
        return f"{100 * chance}%"
    if chance > Fraction(999_999, 10**6):
        return "over 99.9999%"
    # A float could not hold the smallest chances.
    value = Context(prec=20).divide(Decimal(100 * chance.numerator), Decimal(chance.denominator))
    if value < Decimal("0.0001"):
        return f"{value:.1e}%"
    return f"{value:.{max(1, 1 - min(value, 100 - value).adjusted())}f}".rstrip("0").rstrip(".") + "%"


def _fraction(chance: Fraction) -> str:
    if len(str(chance)) <= _LONGEST_FRACTION:
        return str(chance)
    return _ROUNDED + percent(chance).removeprefix("over ")


def chance_text(chance: Fraction) -> str:
    """'2/3 (66.7%)'."""
    text = _fraction(chance)
    return text if text.startswith(_ROUNDED) else f"{text} ({percent(chance)})"


def _report(game: Monty, pick: Pick, tables: Sequence[Table], notes: Iterable[str] = ()) -> Report:
    picked = "The first pick is random." if pick == "random" else f"The first pick is door {pick}."
    rounded = any(cell.startswith(_ROUNDED) for table in tables for row in table.rows for cell in row)
    too_long = ['"About" marks a fraction too long for a table. The JSON has it in full.'] * rounded
    return Report(f"{game.rule} {picked}", tables, [*notes, *too_long])


def _capped(rows: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """The rows to show, and a note if some were left off."""
    more = len(rows) - MOST_ROWS
    return rows[:MOST_ROWS], [f"{plural(more, 'more row')} not shown. The JSON has every door."] * (more > 0)


def _both(title: str, stay: Fraction, switch: Fraction, note: str) -> Table:
    bars = [Bar("Stay", float(stay), percent(stay)), Bar("Switch", float(switch), percent(switch))]
    rows = [["Stay", chance_text(stay)], ["Switch", chance_text(switch)]]
    return Table(title, ["Strategy", "Wins"], rows, [note] if note else [], bars)


def alike_doors(odds: Odds) -> dict[GivenOpened, Doors]:
    """The doors that may open alone, grouped by the odds that they leave."""
    alike: dict[GivenOpened, list[int]] = defaultdict(list)
    for door, given in (odds.given_opened or {}).items():
        alike[given].append(door)
    return {given: tuple(doors) for given, doors in alike.items()}


def alike_label(doors: Doors) -> str:
    return f"Door {doors[0]}" if len(doors) == 1 else f"Each of {named_doors(doors)}"


def _by_door(odds: Odds) -> Table:
    rows = [[alike_label(doors), *map(chance_text, given)] for given, doors in alike_doors(odds).items()]
    rows, notes = _capped(rows)
    headings = ["Opened", "Share of all games", "Stay wins", "Switch wins"]
    return Table("Given the door opened: it shows a goat, and the switch is offered", headings, rows, notes)


def of_bayes(table: Bayes) -> Table:
    rows, notes = _capped(
        [
            [row.label, *map(_fraction, (row.prior, row.likelihood, row.joint)), chance_text(row.posterior)]
            for row in table.rows
        ]
    )
    goats = "" if not table.opened else " and shows a goat" if len(table.opened) == 1 else " and shows goats"
    notes += [
        f"He does this with chance {_fraction(table.chance)}.",
        f"So here staying wins {chance_text(table.stay)} and switching wins {chance_text(table.switch)}."
        if table.opened
        else f"No switch is offered, and the pick wins {chance_text(table.stay)}.",
    ]
    title = f"Bayes' table: the host opens {named_doors(table.opened)}{goats}"
    return Table(title, ["A car behind", "Prior", "Likelihood", "Joint", "Posterior"], rows, notes)


def of_odds(odds: Odds, explained: Sequence[Bayes] = ()) -> Report:
    no_offer = _WITH_NO_OFFER.get(odds.game.host.family, _PICK_STANDS) if odds.offered < 1 else ""
    tables = [_both("Over all games", odds.stay, odds.switch, no_offer)]
    if odds.given_offer:
        how_often = "every game" if odds.offered == 1 else f"{chance_text(odds.offered)} of games"
        tables.append(_both(f"Given an offer to switch, which comes in {how_often}", *odds.given_offer, ""))
    if odds.given_opened:
        tables.append(_by_door(odds))
    tables += map(of_bayes, explained)
    notes = ([] if odds.given_offer else ["No offer ever comes."]) + ([_BAYES_TERMS] if explained else [])
    return _report(odds.game, odds.pick, tables, notes)


def _seen(title: str, rates: Simulation | Rates) -> Table:
    strategies: dict[str, Rate] = {"Stay": rates.stay, "Switch": rates.switch}
    # Enough decimals to tell the ends of the narrower interval apart.
    decimals = max(1, ceil(-log10(min(rate.high - rate.low for rate in strategies.values()))) - 1)
    rows, bars = [], []
    for name, rate in strategies.items():
        seen, low, high = (f"{share:.{decimals}%}" for share in (rate.rate, rate.low, rate.high))
        exact = "unknown" if rate.exact is None else chance_text(rate.exact)
        rows.append([name, f"{rate.wins:,}", seen, f"{low} to {high}", exact])
        bars.append(Bar(name, rate.rate, seen, (rate.low, rate.high), rate.exact))
    return Table(title, ["Strategy", "Wins", "Win rate", "95% interval", "Exact"], rows, bars=bars)


def of_simulation(run: Simulation) -> Report:
    tables = [_seen(f"Over all games: {run.games:,} dealt, each scored both ways", run)]
    if run.given_offer and run.offered < run.games:
        tables.append(_seen(f"Given an offer to switch: {run.offered:,} of those games", run.given_offer))
    notes = [run.why_no_exact] if run.why_no_exact else []
    if run.offered in (0, run.games):
        notes.append(f"The switch was offered in {'every' if run.offered else 'no'} game.")
    return _report(run.game, run.pick, tables, [*notes, f"Seed {run.seed} repeats this run."])
