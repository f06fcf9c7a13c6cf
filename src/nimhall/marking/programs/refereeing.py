"""One whole game against an interactive program, checked as it goes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

from nimhall.errors import NimhallError
from nimhall.marking.programs.console import Console
from nimhall.marking.programs.dialogue import Dialogue, Prompt
from nimhall.marking.programs.faults import Fault, Findings, Heaps, after, legal_move
from nimhall.marking.programs.processes import Ending
from nimhall.marking.programs.text import excerpt
from nimhall.nim.position import Move, Position

_MOST_OTHER_PROMPTS = 30


@dataclass(frozen=True, eq=False)
class Attempt:
    """What the human types for one turn."""

    values: Mapping[str, str]
    """The colour and the count."""
    move: Move | None
    """None if it is illegal on purpose."""

    def __str__(self) -> str:
        return f"'{self.values['colour']} {self.values['count']}'"


Human = Callable[[Heaps, Mapping[str, str]], Attempt | None]
"""Given the heaps and the part of a move that the program already holds. None if no move fits that."""


class _Stop(Exception):
    """The game can go no further."""


class Game:
    def __init__(self, console: Console, dialogue: Dialogue, start: Heaps, findings: Findings) -> None:
        self.heaps = start
        self.history: list[tuple[str, Heaps, Move]] = []
        """Who moved, in which position, and how."""
        self.attempt: Attempt | None = None
        """What has been typed and not yet seen to take effect."""
        self.finished = False
        self.faulty = False
        self._console = console
        self._dialogue = dialogue
        self._findings = findings
        self._step = 0
        self._starter: str | None = None
        self._declared = False
        self._saw_board = False

    def play(self, first: str, human: Human, enough: Callable[["Game"], bool] | None = None) -> None:
        try:
            while not (enough and enough(self)):
                text, asked = self._listen(first)
                if isinstance(asked, Ending):
                    self._end(text, asked)
                    return
                self._take_turn(text, asked, human)
        except _Stop:
            self.faulty = True

    def _listen(self, first: str) -> tuple[str, Prompt | Ending]:
        """Answers other questions until the program asks for a move or ends."""
        dialogue, text = self._dialogue, ""
        expected = dialogue.steps[self._step % len(dialogue.steps)]
        # Waiting for a program that is known not to end would cost the time limit in every game.
        impatient = bool(self.history) and self._findings.has("does-not-end")

        def is_waiting(heard: str) -> object:
            return dialogue.prompt_ending(heard, expected) or (impatient and dialogue.declared(heard))

        for _ in range(_MOST_OTHER_PROMPTS):
            heard, ending = self._console.listen(is_waiting)
            text += heard + "\n"
            prompt = None if ending else dialogue.prompt_ending(heard, expected)
            if prompt is None or prompt.role == "move":
                return text, prompt or ending or Ending(None, "time")
            if prompt.role == "other":
                self._console.type(prompt.send)
            elif self._starter is None:
                self._follow(text, opening=True)
                self._starter, text = first, ""
                self._console.type(dialogue.first[first])
            else:
                break
        return self._keeps_asking(text)

    def _keeps_asking(self, text: str) -> NoReturn:
        if self.attempt:
            self._follow(text)
        if not any(self.heaps):
            self._fail("does-not-end", "After the game it kept asking questions.", text, "to end")
        self._stuck("it keeps asking the same question, so it does not seem to accept the reply", text)

    def _take_turn(self, text: str, prompt: Prompt, human: Human) -> None:
        steps = self._dialogue.steps
        step = next(at for at, other in enumerate(steps) if other is prompt)
        if not (self.attempt and step == self._step):
            before = self.attempt
            self._follow(text, asks_for_move=True)
            self._require_humans_turn(text, before)
            if step and not (before and before.move is None):
                self._stuck(f"[[move]] prompt {step + 1} came when prompt 1 was due", text)
            held = {name: before.values[name] for past in steps[:step] for name in past.fields if before}
            self.attempt = human(self.heaps, held)
            if self.attempt is None:
                problem = f"It kept part of the illegal move {before}, and no reply now makes a legal one."
                self._fail("accepts-illegal", problem, text, "to ask for the whole move again")
        self._console.type(prompt.reply(self.attempt.values))
        self._step = step + 1

    def _require_humans_turn(self, text: str, before: Attempt | None) -> None:
        if not any(self.heaps):
            self._fail("does-not-end", "It asked for a move after the last marker was taken.", text, "to end")
        if self._to_move == "computer":
            since = f"after the legal move {before}" if before else "though the computer was to start"
            self._stuck(f"it asked for a move {since}, and nothing before that matches computer_move", text)

    @property
    def _to_move(self) -> str | None:
        if not self.history:
            return self._starter
        return "human" if self.history[-1][0] == "computer" else "computer"

    def _move(self, who: str, move: Move) -> None:
        self.history.append((who, self.heaps, move))
        self.heaps = after(self.heaps, move)

    def _follow(self, text: str, opening: bool = False, asks_for_move: bool = False) -> None:
        """Applies the human's attempt, and checks all that the program printed in reply."""
        dialogue, attempt = self._dialogue, self.attempt
        announced = [] if opening else list(dialogue.computer_move.finditer(text))
        # Before the first move, 'You win' is part of the rules.
        since = 0 if attempt else announced[0].end() if announced else len(text)
        # And so it is when the program refuses a move and asks again.
        refusing = asks_for_move and attempt and attempt.move is None
        declared = None if refusing else dialogue.declared(text[since:])
        boards = list(dialogue.board.finditer(text)) if dialogue.board else []
        if declared:
            boards = [board for board in boards if board.start() < since + declared[1].start()]
        seen = [self.heaps]
        if attempt and attempt.move is None:
            if announced or declared or (boards and dialogue.shown(boards[-1]) != self.heaps):
                problem = f"It went on after the illegal move {attempt}."
                self._fail("accepts-illegal", problem, text, "to refuse it and ask again")
        elif attempt and attempt.move and self._step == len(dialogue.steps):
            self._move("human", attempt.move)
            seen.append(self.heaps)
        elif attempt:
            self._stuck(f"it did not ask for the rest of the legal move {attempt}", text)
        self.attempt, self._step = None, 0
        faced = []
        for found in announced:
            faced.append(self.heaps)
            self._follow_computer(found, text)
            seen.append(self.heaps)
        # If its move went unread, the board and its win would seem wrong when the dialogue is.
        unread = self._to_move == "computer" and any(self.heaps)
        if not unread:
            self._check_boards(boards, seen, announced[-1] if announced else None)
        # Only now: a program whose board has gone astray may be playing well on the board that it has.
        for heaps, found in zip(faced, announced, strict=True):
            self._judge(heaps, found)
        if declared and not (unread and declared[0] == "computer"):
            self._check_winner(*declared)

    def _follow_computer(self, found: re.Match[str], text: str) -> None:
        if not any(self.heaps):
            self._fail("does-not-end", "It moved after the last marker was taken.", found[0], "to end")
        if self._to_move == "human":
            self._fail("illegal", "It moved when it was the human's turn.", text, "to ask for a move")
        self._findings.asked.add(self.heaps)
        try:
            self._move("computer", legal_move(self.heaps, self._dialogue.announced(found)))
        except NimhallError:
            self._judge(self.heaps, found)
            raise _Stop from None

    def _judge(self, heaps: Heaps, found: re.Match[str]) -> None:
        said, transcript = excerpt(found[0], first=3), self._console.transcript
        self._findings.judge(heaps, self._dialogue.announced(found), said, transcript)

    def _check_boards(
        self, boards: list[re.Match[str]], seen: list[Heaps], announced: re.Match[str] | None
    ) -> None:
        """A board may come just before the announcement of the move that it shows, but never lag behind."""
        for board in boards:
            late = announced is not None and board.start() > announced.start()
            shown = self._dialogue.shown(board)
            if shown in (seen[-1:] if late and board is boards[-1] else seen):
                self._saw_board = True
            elif not self.history or not (self._saw_board or late):
                why = f"the opening board reads as {Position.of(shown)}, not {Position.of(seen[0])}"
                self._stuck(f"{why}. Check --heaps and the patterns", board[0])
            else:
                problem = f"Its board shows {Position.of(shown)}, which is not what the moves leave."
                said = "\n".join(found[0] for found in (announced, board) if found)
                self._fail(
                    "illegal", problem, said, f"a board of {Position.of(self.heaps)}", self.history[-1][1]
                )

    def _check_winner(self, who: str, found: re.Match[str]) -> None:
        if any(self.heaps):
            self._fail("wrong-winner", "It declared a winner with markers left.", found[0], "to play on")
        last, position, _ = self.history[-1]
        if who != last:
            problem = f"The {last} took the last marker, but it said that the {who} wins."
            self._fail("wrong-winner", problem, found[0], f"that the {last} wins", position)
        self._declared = True

    def _end(self, text: str, ending: Ending) -> None:
        attempt = self.attempt
        if not attempt or attempt.move is None or self._step == len(self._dialogue.steps):
            self._follow(text)
        if self._to_move == "computer" and any(self.heaps):
            self._findings.asked.add(self.heaps)
        over, status = not any(self.heaps), ending.status
        given = f"After the illegal move {attempt} it" if attempt and attempt.move is None else "It"
        self.attempt = attempt
        if status is None and over and ending.kind == "timeout" and self._declared:
            problem = "It was still running after the game. If it asks a question, add that as [[other]]."
            self._fail("does-not-end", problem, text, "to end")
        if ending.limit == "time" and not self._console.was_computing:
            self._stuck("it is waiting, and its last line matches no prompt", text)
        if status is None and over and ending.kind == "timeout":
            self._fail("does-not-end", f"After the last marker was taken it {ending}.", text, "to end")
        threw = re.search(r"^Traceback |^Exception in thread", text, re.MULTILINE)
        if status is None or status < 0 or (status and (threw or not self._declared)):
            self._fail(ending.kind, f"{given} {ending}.", text)
        if attempt and attempt.move is None:
            self._fail("accepts-illegal", f"{given} ended.", text, "to refuse it and ask again")
        if not over:
            self._stuck("it ended before the game did, or its move does not match computer_move", text)
        if not self._declared:
            self._stuck(f"the game is over, and nothing matches {self.history[-1][0]}_wins", text)
        if self._dialogue.board and not self._saw_board:
            self._stuck("nothing in the whole game matches board", text)
        self.finished = True

    def _stuck(self, why: str, text: str) -> NoReturn:
        self._fail("unreadable", f"The dialogue got stuck: {why}.", text)

    def _fail(
        self, kind: str, problem: str, said: str, right: str = "", position: Heaps | None = None
    ) -> NoReturn:
        if position is None:
            position = self.heaps if any(self.heaps) else self.history[-1][1]
        transcript = self._console.transcript
        self._findings.add(Fault(kind, position, problem, excerpt(said, last=6), right, transcript))
        raise _Stop
