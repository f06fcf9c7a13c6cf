"""Practice: find the winning move, or say that there is none, in positions that grow."""

from collections.abc import Iterable
from typing import NamedTuple

from nimhall.errors import IllegalMove, InvalidSetup, TooLarge
from nimhall.game import Over
from nimhall.inputs import whole
from nimhall.match.core import Event, randomness
from nimhall.match.narration import narrate_move
from nimhall.nim.position import DOUBLE_TROUBLE, Move, Position
from nimhall.nim.rules import Nim
from nimhall.nim.rulesets import RulesLike
from nimhall.nim.solving import solve


class Level(NamedTuple):
    name: str
    largest: tuple[int, ...]


LEVELS = (
    Level("Two small heaps", (4, 4)),
    Level("Two heaps", (9, 9)),
    Level("Three small heaps", (3, 3, 3)),
    Level("Double Trouble", DOUBLE_TROUBLE),
    Level("Three large heaps", (12, 12, 12)),
    Level("Four heaps", (15, 15, 15, 15)),
    Level("Five heaps", (20, 20, 20, 20, 20)),
)
RUN_TO_ADVANCE = 3
NO_WINNING_MOVE = "none"
_LOST_POSITIONS_SHARE = 0.3
_DRAWS = 300


class Verdict(NamedTuple):
    right: bool
    says: str
    events: list[Event[Position, Move]]
    """The answer played out, with the computer's refutation if it was wrong."""


class Practice:
    """Like a match, it keeps a journal from which it can be rebuilt."""

    def __init__(
        self,
        rules: RulesLike = "nim",
        misere: bool = False,
        *,
        level: int = 1,
        seed: int | None = None,
        journal: Iterable[str] = (),
    ) -> None:
        self.level = whole(level, "The level", 1, len(LEVELS))
        self.game = Nim(rules=rules, misere=misere)
        self.position = self.game.start()
        self.verdict: Verdict | None = None
        self.run = self.right = self.answered = 0
        self.journal: list[str] = []
        self._helped = False
        self._rng = randomness(seed)
        for line in journal:
            self._write(line)
        if not self.journal:
            self._pose()

    def answer(self, text: str) -> Verdict:
        """Judge a move, or 'none'. An unreadable or illegal move is refused and counts for nothing."""
        if self.verdict:
            raise IllegalMove("This position has been answered already.")
        if text.strip().lower() in (NO_WINNING_MOVE, "no", "no move"):
            self._write(f"answer {NO_WINNING_MOVE}")
        else:
            self._write(f"answer {self.game.write_move(self._legal_move(text))}")
        assert self.verdict
        return self.verdict

    def note_help(self) -> None:
        if not self._helped and not self.verdict:
            self._write("helped")

    def next_position(self) -> None:
        if not self.verdict:
            raise IllegalMove("Answer this position first.")
        self._pose()

    def _legal_move(self, text: str) -> Move:
        move = self.game.read_move(self.position, text)
        self.game.after(self.position, move)
        return move

    def _winning_moves(self, position: Position) -> tuple[Move, ...]:
        return solve(position.heaps, self.game.rules, self.game.misere).winning_moves

    def _pose(self) -> None:
        level = min(self.level + (self.run >= RUN_TO_ADVANCE), len(LEVELS))
        wants_lost = self._rng.random() < _LOST_POSITIONS_SHARE
        found = None
        for _ in range(_DRAWS):
            position = Position.of(tuple(self._rng.randint(1, most) for most in LEVELS[level - 1].largest))
            if position == self.position or isinstance(self.game.turn(position), Over):
                continue
            try:
                is_lost = not self._winning_moves(position)
            except TooLarge:
                continue
            found = position
            if is_lost == wants_lost:
                break
        if found is None:
            raise InvalidSetup(
                f"Level {level} has no position to solve under these rules. Try another level."
            )
        self._write(" ".join(map(str, ("pose", level, *found.heaps))))

    def _write(self, line: str) -> None:
        verb, _, detail = line.partition(" ")
        if verb == "pose":
            level, *heaps = map(int, detail.split())
            self.run *= level == self.level
            self.level, self.position, self.verdict, self._helped = (
                level,
                Position.of(tuple(heaps)),
                None,
                False,
            )
        elif verb == "helped":
            self._helped = True
        else:
            self.verdict = self._judge(None if detail == NO_WINNING_MOVE else self._legal_move(detail))
            self.answered += 1
            self.right += self.verdict.right
            self.run = self.run + (not self._helped) if self.verdict.right else 0
        self.journal.append(line)

    def _judge(self, move: Move | None) -> Verdict:
        start, events = self.position, []
        winning = self._winning_moves(start)
        if move is None:
            if not winning:
                return Verdict(True, "Right: every move from here loses.", [])
            shown = Event(1, winning[0], start, start.moved(winning[0]))
            says = f"{narrate_move('Computer', start, winning[0])} Every move from there loses."
            return Verdict(False, f"There is one. {says}", [shown])
        after = start.moved(move)
        events.append(Event(0, move, start, after))
        if solve(after.heaps, self.game.rules, self.game.misere).winner == "second":
            return Verdict(True, f"Right: the way to win is to {start.describe(move)}.", events)
        lesson = (
            f"The way to win was to {start.describe(winning[0])}."
            if winning
            else "There was no winning move."
        )
        if replies := self._winning_moves(after):
            events.append(Event(1, replies[0], after, after.moved(replies[0])))
            refutation = f"{narrate_move('Computer', after, replies[0])} That leaves you no way to win."
        else:
            refutation = "That is the last move, and the last move loses."
        return Verdict(False, f"Not this time. {refutation} {lesson}", events)
