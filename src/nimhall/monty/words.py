"""Exact chances and what they mean, in words. Every sentence is worked out from the engine."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from nimhall.inputs import listed
from nimhall.monty.bayes import named_doors
from nimhall.monty.odds import Odds
from nimhall.monty.reasoning import Case
from nimhall.monty.reports import percent
from nimhall.monty.rules import Monty

HOST_TITLES = {
    "classic": "The knowing host",
    "fall": "The clumsy host",
    "crawl": "The lazy host",
    "biased": "The biased host",
    "offers": "The moody host",
    "devil": "The devil",
    "angel": "The angel",
}
_LONGEST_FRACTION = 9
_MOST_DOORS_TOLD = 3


def short(chance: Fraction) -> str:
    """The fraction, or a percentage where it would not fit a picture on a phone."""
    return (
        str(chance) if len(str(chance)) <= _LONGEST_FRACTION else "≈" + percent(chance).removeprefix("over ")
    )


def shown(chance: Fraction) -> dict[str, object]:
    """For chances.js."""
    return {"exact": str(chance), "text": short(chance), "percent": percent(chance), "value": float(chance)}


def both(stay: Fraction, switch: Fraction) -> dict[str, object]:
    return {"stay": shown(stay), "switch": shown(switch)}


def host_card(game: Monty) -> dict[str, object]:
    title = HOST_TITLES[game.host.name.partition(":")[0]]
    return {"name": game.host.name, "title": title, "description": f"He {game.host.description}."}


def _often(chance: Fraction) -> str:
    return "never" if chance == 0 else "every time" if chance == 1 else f"{short(chance)} of the time"


def comparison(stay: Fraction, switch: Fraction) -> str:
    """Worded to follow 'Given an offer, '."""
    if stay == switch:
        name = "it really is fifty-fifty" if stay == Fraction(1, 2) else "it makes no difference"
        return f"{name}: staying and switching each win with chance {short(stay)}"
    better = "switching" if switch > stay else "staying"
    return f"{better} is better: it wins with chance {short(max(stay, switch))} against {short(min(stay, switch))}"


def verdict(odds: Odds) -> str:
    if odds.given_offer is None:
        return f"No offer ever comes, so your pick stands and wins with chance {short(odds.stay)}."
    return f"Given an offer, {comparison(*odds.given_offer)}."


def _share(cases: Iterable[Case]) -> Fraction:
    return sum((case.chance for case in cases), Fraction())


def _what_an_offer_tells(odds: Odds, cases: list[Case], right: Fraction) -> str:
    assert odds.given_offer
    if odds.offered == 1:
        return (
            "The host can always show goats and always does, whether you are right or wrong. "
            f"So the offer itself is no news about your door, which keeps its chance of {short(right)}."
        )
    if right in (0, 1):
        return f"The offer comes {_often(odds.offered)}."
    if_right = _share(case for case in cases if case.right and case.offered) / right
    if_wrong = _share(case for case in cases if not case.right and case.offered) / (1 - right)
    otherwise = "shows a car" if odds.game.host.family == "fall" else "opens nothing"
    after = odds.given_offer.stay
    news = f"no news about your door, which keeps its chance of {short(right)}"
    if after != right:
        tone = "good" if after > right else "bad"
        news = f"{tone} news for your door, which goes from {short(right)} to {short(after)}"
    return (
        f"The offer comes {_often(if_right)} when you are right, and {_often(if_wrong)} when you are wrong. "
        f"Otherwise the host {otherwise}. So an offer is {news}."
    )


def _what_a_switch_does(odds: Odds, cases: list[Case]) -> str:
    game = odds.game
    others = game.doors - 1 - game.opened
    wins = {case.right: case.switch for case in cases if case.offered}
    parts = []
    if False in wins:
        where = "the one other closed door" if others == 1 else f"the {others:,} other closed doors"
        hidden = {1: "the car", 2: "both cars"}.get(game.cars, f"all {game.cars} cars")
        parts.append(
            f"If you picked a goat and get the offer, {hidden} must be behind {where}, "
            f"so switching{' to one at random' * (others > 1)} wins {_often(wins[False])}."
        )
    if True in wins:
        then = f"wins {_often(wins[True])}" if wins[True] else "loses"
        parts.append(f"If you picked {'the' if game.cars == 1 else 'a'} car, switching {then}.")
    return " ".join(parts)


def what_the_door_tells(odds: Odds) -> list[str]:
    """A sentence if it matters which door he opens, and otherwise none."""
    doors: dict[Fraction, tuple[int, ...]] = defaultdict(tuple)
    for door, given in (odds.given_opened or {}).items():
        doors[given.switch] += (door,)
    if len(doors) < 2:
        return []
    if len(doors) > _MOST_DOORS_TOLD:
        chances = f"from {short(min(doors))} to {short(max(doors))}"
    else:
        chances = listed(
            [
                f"{short(wins)} after {'one of ' * (len(each) > 1)}{named_doors(each)}"
                for wins, each in doors.items()
            ]
        )
    return [f"Which door he opens is a further clue: switching wins with chance {chances}."]


def why(odds: Odds, cases: list[Case]) -> list[str]:
    """A few plain sentences that lead from the first pick to the verdict."""
    right = _share(case for case in cases if case.right)
    car = "the car" if odds.game.cars == 1 else "a car"
    first = f"Your first pick hides {car} {_often(right)}, and a goat {_often(1 - right)}."
    if right in (0, 1):
        first = f"Your first pick {'always' if right else 'never'} hides {car}."
    if odds.given_offer is None:
        return [first, verdict(odds)]
    clue = what_the_door_tells(odds)
    overall = "Over all the offers, " if clue else "So, given an offer, "
    return [
        first,
        _what_an_offer_tells(odds, cases, right),
        _what_a_switch_does(odds, cases),
        *clue,
        f"{overall}{comparison(*odds.given_offer)}.",
    ]
