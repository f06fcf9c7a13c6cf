"""A room as CSV, one row a finished game. Removed students' games are left out, as they are from the pool."""

import csv
import io
from collections.abc import Iterator, Sequence

from nimhall.classroom.monty_play import DECISION_OF, Play, records_of
from nimhall.classroom.monty_room import MontyRoom
from nimhall.classroom.nim_room import NimRoom
from nimhall.classroom.room import Room
from nimhall.spreadsheets import as_text

MONTY_HEADER = "room,student,stage,round,host,doors,car,pick,opened,final,decision,won,source"
NIM_HEADER = (
    "room,stage,game,heaps,first,second,winner,moves,first_had_hints,second_had_hints,stand_in,source"
)

Row = Sequence[object]


def as_csv(code: str, room: Room) -> bytes:
    """With a byte order mark, without which Excel misreads names."""
    text = io.StringIO()
    writer = csv.writer(text)
    if isinstance(room, MontyRoom):
        writer.writerow(MONTY_HEADER.split(","))
        for stage, play in enumerate(room.plays, 1):
            writer.writerows((code, name, stage, *row) for name, row in _monty_rows(room, play))
    elif isinstance(room, NimRoom):
        writer.writerow(NIM_HEADER.split(","))
        writer.writerows((code, *row) for row in _nim_rows(room))
    return text.getvalue().encode("utf-8-sig")


def _source(room: Room, real: str) -> str:
    return "rehearsal" if room.rehearsal else real


def _monty_rows(room: MontyRoom, play: Play) -> Iterator[tuple[str, Row]]:
    rules = (play.setup.host, play.setup.doors)
    for number, player in sorted(play.players.items()):
        seat = room.seats[number]
        for count, game in enumerate(player.rounds if seat.admitted else (), 1):
            doors = (game.car, game.pick, " ".join(map(str, game.opened)), game.final)
            outcome = (game.decision, int(game.won), _source(room, "phone"))
            yield as_text(seat.name), (count, *rules, *doors, *outcome)
    for tally in play.tallies.values():
        outcomes = (
            (DECISION_OF[strategy], int(at < wins), _source(room, "paper"))
            for strategy, (games, wins) in records_of(tally).items()
            for at in range(games)
        )
        for count, outcome_on_paper in enumerate(outcomes, 1):
            yield as_text(tally.name), (count, *rules, "", "", "", "", *outcome_on_paper)


def _nim_rows(room: NimRoom) -> Iterator[Row]:
    count = 0
    for table in room.tables:
        # A game still belongs to the partner of a student who was removed.
        if table.winner is None or not any(p is not None and room.seats[p].admitted for p in table.players):
            continue
        count += 1
        names = [as_text(room.name_of(player)) for player in table.players]
        heaps = " ".join(map(str, table.game.heaps))
        flags = map(int, (0 in table.helped, 1 in table.helped, table.had_stand_in))
        yield (
            table.play,
            count,
            heaps,
            *names,
            names[table.winner],
            len(table.moves),
            *flags,
            _source(room, "phone"),
        )
