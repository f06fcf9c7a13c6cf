"""A hint as the lesson's pages are told it."""

from nimhall.nim.hints import hint
from nimhall.nim.position import Position
from nimhall.nim.rules import Nim
from nimhall.web.solo import Json


def nim_hint(game: Nim, position: Position, level: int) -> Json:
    advice = hint(game, position, level)
    working = advice.working and [
        {"value": heap.value, "groups": [group._asdict() for group in heap.groups]} for heap in advice.working
    ]
    marks = {"heap": advice.heap, "move": advice.move and advice.move._asdict(), "working": working}
    return {"says": advice.says, "marks": marks}
