"""Simulated students. They go through the same actions and checks as real ones."""

from contextlib import suppress
from random import Random

from nimhall.classroom import limits
from nimhall.classroom.actions import Challenge, Deal, MakeMove, Propose, StudentAction, Vote
from nimhall.classroom.facts import Joined
from nimhall.classroom.monty_room import OPINIONS, PLAYING_STAGES, POLL_AT, MontyRoom
from nimhall.classroom.nim_room import NimRoom
from nimhall.classroom.room import Room, Seat
from nimhall.errors import NimhallError
from nimhall.inputs import whole
from nimhall.nim.opponents import computer

# Invented, to give the charts a likely shape: stay, switch, no difference.
_OPINION_WEIGHTS = {"before": (3, 2, 5), "after": (1, 16, 3)}
_STAYS_IF_FREE = 0.7
_PROPOSALS_EACH = 2
_MONTY_STEPS_A_SECOND = 5
_CHANCE_OF_A_STEP = 0.6


def fill(room: Room, students: int) -> None:
    for number in range(1, whole(students, "The number of simulated students", 1, limits.MOST_SIMULATED) + 1):
        room.record(Joined(f"simulated {number}", f"Simulated {number}"))


def rehearse(room: Room) -> None:
    """Let each simulated student do about a second's worth."""
    for seat in room.seats:
        room.presence.see(seat.number)
        for _ in range(
            _MONTY_STEPS_A_SECOND if room.LESSON == "monty" and room.stage in PLAYING_STAGES else 1
        ):
            if room.rng.random() < _CHANCE_OF_A_STEP and (action := _next_action(room, seat, room.rng)):
                with suppress(NimhallError):  # The teacher may have removed this one.
                    room.act(seat, action)


def _next_action(room: Room, seat: Seat, rng: Random) -> StudentAction | None:
    if isinstance(room, MontyRoom):
        return _in_monty(room, seat, rng)
    assert isinstance(room, NimRoom)
    return _in_nim(room, seat, rng)


def _in_monty(room: MontyRoom, seat: Seat, rng: Random) -> StudentAction | None:
    if (poll := POLL_AT.get(room.stage)) and seat.number not in room.ballots[poll].votes:
        return Vote(poll, rng.choices(OPINIONS, _OPINION_WEIGHTS[poll])[0])
    if room.stage not in PLAYING_STAGES:
        return None
    player = room.play.players.get(seat.number)
    if not player or not player.mid_round:
        return None if player and len(player.rounds) == room.play.setup.rounds else Deal()
    if room.match_of(player).view.pick is None:
        return MakeMove(str(rng.choice(room.play.game.all_doors)))
    return MakeMove(player.strategy or ("stay" if rng.random() < _STAYS_IF_FREE else "switch"))


def _in_nim(room: NimRoom, seat: Seat, rng: Random) -> StudentAction | None:
    if room.stage == "propose" and len(room.proposals_of[seat.number]) < _PROPOSALS_EACH:
        first, second = rng.randint(1, 7), rng.randint(1, 7)
        third = rng.choice([first ^ second, rng.randint(1, 7)])
        return Propose(f"{first} {second} {third}")
    if room.stage != "play":
        return None
    if not (table := room.table_of.get(seat.number)):
        return Challenge()
    if table.winner is None and table.mover == seat.number:
        match = table.match()
        return MakeMove(match.game.write_move(computer(match.game, "fallible")(match.view, rng)))
    return None
