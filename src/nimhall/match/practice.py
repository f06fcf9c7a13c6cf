"""Practice: find the winning move, or say that there is none, in positions that grow."""

from collections.abc import Iterable
from typing import NamedTuple

from nimhall.errors import IllegalMove, InvalidSetup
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
_WAYS_TO_SAY_NONE = (NO_WINNING_MOVE, "no", "no move", "no winning move", "there is none")
_LOST_POSITIONS_SHARE = 0.3
_DRAWS = 300
_MOST_MARKERS_SEARCHED = 36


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
        if text.strip().lower().rstrip(".!") in _WAYS_TO_SAY_NONE:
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
        """A level whose heaps are too small to move in is passed over."""
        due = min(self.level + (self.run >= RUN_TO_ADVANCE), len(LEVELS))
        for level in (*range(due, len(LEVELS) + 1), *range(due - 1, 0, -1)):
            if found := self._draw(level):
                self._write(" ".join(map(str, ("pose", level, *found.heaps))))
                return
        raise InvalidSetup(
            f"These rules give nothing to practise on heaps of up to {max(LEVELS[-1].largest)}."
        )

    def _draw(self, level: int) -> Position | None:
        wants_lost = self._rng.random() < _LOST_POSITIONS_SHARE
        # Misère play of most rules is solved by search, which must not keep anyone waiting.
        searched = self.game.misere and self.game.rules.family != "nim"
        found = None
        for _ in range(_DRAWS):
            position = Position.of(tuple(self._rng.randint(1, most) for most in LEVELS[level - 1].largest))
            if position == self.position or isinstance(self.game.turn(position), Over):
                continue
            if searched and sum(position.heaps) > _MOST_MARKERS_SEARCHED:
                continue
            found = position
            if wants_lost != bool(self._winning_moves(position)):
                break
        return found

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
            return Verdict(False, f"There is one. {self._computer_wins_with(start, winning[0])}", [shown])
        after = start.moved(move)
        events.append(Event(0, move, start, after))
        way = "one way" if len(winning) > 1 else "the way"
        if solve(after.heaps, self.game.rules, self.game.misere).winner == "second":
            return Verdict(True, f"Right: {way} to win is to {start.describe(move)}.", events)
        lesson = "There was no winning move."
        if winning:
            lesson = f"{way.capitalize()} to win was to {start.describe(winning[0])}."
        if replies := self._winning_moves(after):
            events.append(Event(1, replies[0], after, after.moved(replies[0])))
            refutation = self._computer_wins_with(after, replies[0])
        else:
            refutation = "That is the last move, and the last move loses."
        return Verdict(False, f"Not this time. {refutation} {lesson}", events)

    def _computer_wins_with(self, position: Position, move: Move) -> str:
        ends = isinstance(self.game.turn(position.moved(move)), Over)
        why = "That is the last move, and the last move wins." if ends else "That leaves you no way to win."
        return f"{narrate_move('Computer', position, move)} {why}"
