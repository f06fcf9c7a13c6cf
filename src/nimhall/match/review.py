"""A game gone through move by move."""

from typing import Literal, NamedTuple

from nimhall.inputs import listed
from nimhall.match.narration import narrate_move
from nimhall.match.nim import NimMatch
from nimhall.nim.position import Move, Position
from nimhall.nim.solving import solve

_MOST_ALTERNATIVES_NAMED = 3

Verdict = Literal["kept the win", "threw the win away", "had no winning move"]


class ReviewedMove(NamedTuple):
    number: int
    says: str
    before: Position
    verdict: Verdict
    better: tuple[Move, ...]
    """What would have won, where the win was thrown away."""
    by_person: bool

    @property
    def advice(self) -> str:
        if not self.better:
            return ""
        moves = [self.before.describe(move) for move in self.better[:_MOST_ALTERNATIVES_NAMED]]
        way = "One way" if len(self.better) > len(moves) else "The way"
        return f"{way} to win was to {listed(moves, 'or')}."


class Review(NamedTuple):
    moves: tuple[ReviewedMove, ...]
    first_slip: ReviewedMove | None
    """The first move with which a person threw the win away."""
    summary: str


def review(match: NimMatch) -> Review:
    """The match's current game."""
    game = match.game
    moves = []
    for number, event in enumerate(match.events(), 1):
        assert event.player is not None and event.move is not None
        winning = solve(event.before.heaps, game.rules, game.misere).winning_moves
        slipped = bool(winning) and solve(event.after.heaps, game.rules, game.misere).winner == "first"
        verdict: Verdict = (
            "threw the win away" if slipped else "kept the win" if winning else "had no winning move"
        )
        says = narrate_move(match.players[event.player], event.before, event.move)
        better = winning if slipped else ()
        moves.append(ReviewedMove(number, says, event.before, verdict, better, match.is_person(event.player)))
    slip = next((move for move in moves if move.by_person and move.better), None)
    return Review(tuple(moves), slip, _summary(match, moves, slip))


def _summary(match: NimMatch, moves: list[ReviewedMove], slip: ReviewedMove | None) -> str:
    if slip:
        computer_slipped_earlier = any(move.better for move in moves[: slip.number - 1])
        whose = "your" if computer_slipped_earlier else "the"
        return f"Move {slip.number} was {whose} first to throw the win away. {slip.advice}"
    if any(move.by_person and move.verdict == "kept the win" for move in moves):
        return "Perfect play: not one chance to win was missed."
    if not match.game_over or match.is_person(match.winner):
        # In misère play a game can be handed to someone who never had a winning move to make.
        return "No chance to win was missed."
    other_seat = "second" if moves[0].by_person else "first"
    return f"You never had a winning move, so there was nothing to miss. Try going {other_seat}."
