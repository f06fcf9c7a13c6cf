"""Practice at the prompt."""

from contextlib import suppress

from nimhall.errors import IllegalMove, UnreadableMove
from nimhall.match.practice import LEVELS, NO_WINNING_MOVE, RUN_TO_ADVANCE, Practice, Verdict
from nimhall.terminal.nim_board import show_board
from nimhall.terminal.nim_play import Hints, how_to_move
from nimhall.terminal.prompts import Quit, ask, say


def practise(practice: Practice) -> None:
    say("Find the winning move, or say that there is none.", bold=True)
    say(f"{RUN_TO_ADVANCE} right in a row without a hint lead to the next level.")
    hints = Hints(practice.game)
    with suppress(Quit):
        while True:
            say()
            say(f"Level {practice.level} of {len(LEVELS)}: {LEVELS[practice.level - 1].name}", bold=True)
            show_board(practice.position)
            say(practice.game.rule, dim=True)
            say(
                f"{how_to_move(practice.game, practice.position)}, or {NO_WINNING_MOVE}, hint or quit.",
                dim=True,
            )
            verdict = _answer(practice, hints)
            say(verdict.says, bold=verdict.right)
            if not verdict.right:
                show_board(verdict.events[-1].after)
            practice.next_position()
    say(f"{practice.right} right out of {practice.answered}.")


def _answer(practice: Practice, hints: Hints) -> Verdict:
    while True:
        answer = ask("Your answer: ")
        if answer.lower() in ("hint", "h"):
            practice.note_help()
            hints.show(practice.position)
            continue
        try:
            return practice.answer(answer)
        except (UnreadableMove, IllegalMove) as refusal:
            say(str(refusal))
