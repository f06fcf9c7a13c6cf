"""A database of each released format opens whole. Beside each dump is what its own server showed."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from classroom.people import Teacher
from serving import Server

from nimhall.web.database import FILE_NAME, FORMAT_VERSION

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_stored_games_and_lessons_open_whole(version, tmp_path, request):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((FORMATS / f"{version}.sql").read_text(encoding="utf-8"))
    shown = json.loads((FORMATS / f"{version}.json").read_text(encoding="utf-8"))
    server = Server(tmp_path)
    request.addfinalizer(server.kill)

    with server.client() as player:
        player.cookies["nimhall"] = shown["cookie"]
        for path, match in shown["matches"].items():
            snapshot = player.get(path).json()
            assert {key: snapshot[key] for key in match} == match

    teacher = Teacher(server)
    for code, games in shown["rooms"].items():
        teacher.code = code
        assert teacher.games() == games
