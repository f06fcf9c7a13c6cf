"""A match of Nim at the prompt."""

from collections.abc import Iterable
from contextlib import suppress

from nimhall.errors import IllegalMove, UnreadableMove
from nimhall.match.core import Event
from nimhall.match.narration import computer_remark, narrate_move, narrate_score, narrate_win
from nimhall.match.nim import NimMatch
from nimhall.nim.position import Move, Position
from nimhall.nim.rules import Nim, legal_moves
from nimhall.terminal.nim_board import show_board
from nimhall.terminal.prompts import Quit, ask, choose, say

_COMMANDS = "hint, undo, review or quit"
_FIRST_MOVERS = {
    "you": "you",
    "computer": "computer",
    "random": "random",
    "me": "you",
    "i": "you",
    "chance": "random",
}
_FIRST_OF_TWO = {"1": "1", "2": "2", "random": "random", "player 1": "1", "player 2": "2", "chance": "random"}


def introduce(game: Nim, seeded: bool) -> None:
    say(game.title, bold=True)
    say(game.rule)
    if seeded:
        say("This game is seeded, so its chance choices are predictable.")


def ask_who_starts(game: Nim, two_people: bool) -> str:
    show_board(game.start())
    if two_people:
        return {"1": "you", "2": "computer"}.get(choose("Which player goes first?", _FIRST_OF_TWO), "random")
    return choose("Who goes first?", _FIRST_MOVERS)


def how_to_move(game: Nim, position: Position) -> str:
    """With an example that splits a heap, if one can."""
    moves = list(legal_moves(position.heaps, game.rules))
    move = next((move for move in moves if len(move.leaves) == 2), moves[-1])
    name, parts = position.names[move.heap - 1], " ".join(map(str, move.leaves))
    if len(move.leaves) < 2:
        return f"Type a move such as '{name} {move.take}'"
    return "Type a move such as " + (
        f"'{name} {move.take} leave {parts}'" if move.take else f"'split {name} {parts}'"
    )


class Hints:
    """Each call gives the next step for the same position."""

    def __init__(self, game: Nim) -> None:
        self._game = game
        self._given: list[Position] = []

    def show(self, position: Position) -> None:
        from nimhall.nim.hints import LAST_LEVEL, hint

        self._given = [*(earlier for earlier in self._given if earlier == position), position]
        given = hint(self._game, position, min(len(self._given), LAST_LEVEL))
        if given.working:
            show_board(position, given.working)
        say(given.says)
        if given.next_question:
            say(f"{given.next_question} Type hint again.", dim=True)


def play_match(match: NimMatch, *, wants_review: bool) -> None:
    hints = Hints(match.game)
    say(f"{how_to_move(match.game, match.game.start())}, or {_COMMANDS}.", dim=True)
    with suppress(Quit):
        _open_game(match)
        while True:
            while not match.game_over:
                wants_review |= _take_turn(match, hints)
            _close_game(match)
            if wants_review and _review(match):
                continue
            if match.finished:
                return
            match.next_game()
            _open_game(match)


def _open_game(match: NimMatch) -> None:
    events = match.events()
    opening = events[0].before if events else match.view
    first = match.players[opening.player]
    number = f"Game {match.game_number}, best of {match.best_of}. " if match.best_of > 1 else ""
    say()
    say(f"{number}{first} {'go' if first == 'You' else 'goes'} first.", bold=True)
    show_board(opening)
    _show_moves(match, events)


def _show_moves(match: NimMatch, events: Iterable[Event[Position, Move]]) -> None:
    for event in events:
        assert event.player is not None and event.move is not None
        say(narrate_move(match.players[event.player], event.before, event.move))
        show_board(event.after)


def _take_turn(match: NimMatch, hints: Hints) -> bool:
    """Asks until the position changes, and returns whether a review was asked for meanwhile."""
    wants_review = False
    say(match.game.rule, dim=True)
    player = match.view.player
    while True:
        answer = ask(f"{match.players[player]}, your move: " if match.opponent == "human" else "Your move: ")
        try:
            if answer.lower() in ("hint", "h"):
                match.note_help(player)
                hints.show(match.view)
            elif answer.lower() in ("help", "?"):
                say(f"{match.game.rule} {how_to_move(match.game, match.view)}, or {_COMMANDS}.")
            elif answer.lower() == "review":
                wants_review = True
                say("Every game will be reviewed when it ends.")
            elif answer.lower() in ("undo", "u"):
                match.undo()
                say("Taken back.")
                show_board(match.view)
                return wants_review
            else:
                _show_moves(match, match.play(answer))
                return wants_review
        except (UnreadableMove, IllegalMove) as refusal:
            say(str(refusal))


def _close_game(match: NimMatch) -> None:
    say(narrate_win(match.players[match.results[-1]]), bold=True)
    if remark := computer_remark(match):
        say(f'Computer: "{remark}"')
    if match.best_of > 1 or any(score.with_help for score in match.score):
        say(narrate_score(match))


def _review(match: NimMatch) -> bool:
    """Shows the review, and returns whether the game was reopened from one of its moves."""
    from nimhall.match.review import review

    moves, _, summary = review(match)
    say()
    say("Review", bold=True)
    for move in moves:
        # Worded so that a script counting the computer's moves does not count them again.
        told = (
            move.says.replace(" takes ", " took ").replace(" take ", " took ").replace(" splits ", " split ")
        )
        heaps = " ".join(map(str, move.before.heaps))
        say(
            f"{move.number:>3}. [{heaps}] {told} {move.verdict.capitalize()}. {move.advice}".rstrip(),
            bold=bool(move.better),
        )
    say(summary)
    while True:
        answer = ask("Type a move's number to play again from there, or go to carry on: ")
        if answer.lower() in ("go", "g"):
            return False
        try:
            match.play_again_from(int(answer) if answer.isdecimal() and len(answer) < 9 else 0)
        except IllegalMove:
            say(
                f"Your moves were {', '.join(str(move.number) for move in moves if move.by_person) or 'none'}."
            )
        else:
            show_board(match.view)
            return True
