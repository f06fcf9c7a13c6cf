from dataclasses import replace

import pytest
from running import run_json

from nimhall.marking.programs.dialogue import read_dialogue
from nimhall.marking.programs.faults import Findings
from nimhall.marking.programs.playing import Session
from nimhall.marking.programs.randomness import Repeats


@pytest.fixture
def play(built, fixtures, write):
    """Plays a fixture. Its runs are not spaced, so only an unseeded program's randomness can be judged."""

    def play_it(name, *arguments, edit=("", ""), games=4, seconds=5.0, heaps=(3, 7, 5), repeat=False):
        path = fixtures / "games" / name
        described = write("dialogue.toml", path.with_suffix(".toml").read_text().replace(*edit))
        findings = Findings()
        with built(path) as (supervisor, command):
            command = replace(command, words=(*command.words, *arguments))
            dialogue = read_dialogue(str(described), 3)
            session = Session(supervisor, command, heaps, seconds, findings, dialogue, games)
            session.examine()
            repeats = Repeats(session.sample, findings)
            while repeat and not repeats.decided:
                repeats.run_again()
        return findings

    return play_it


@pytest.mark.parametrize("name", ["two_prompts.cpp", "Numbered.java", "words.py"])
def test_a_sound_program_passes(play, name):
    findings = play(name)
    assert (findings.faults(), findings.untested) == ((), {})


def test_games_steer_towards_positions_not_yet_seen(play):
    assert len(play("two_prompts.cpp", games=100).asked) > 110


@pytest.mark.parametrize(
    ("fault", "kind", "words"),
    [
        ("lazy", "missed-win", "could have won"),
        ("misannounces", "illegal", "Its board shows"),
        ("accepts-zero", "accepts-illegal", "'O 0'"),
        ("checks-starting-size", "accepts-illegal", "'Y "),
        ("traps", "accepts-illegal", "no reply now makes a legal one"),
        ("always-claims", "wrong-winner", "The human took the last marker"),
        ("plays-on", "does-not-end", "after the last marker"),
        ("waits", "does-not-end", "still running"),
        ("crashes", "crash", "signal 6"),
        ("hangs", "timeout", "ran out of time"),
        ("unseeded", "same-every-run", "21 runs"),
    ],
)
def test_a_fault_is_caught_with_its_transcript(play, fault, kind, words):
    seconds, games = (0.2, 4) if fault in ("waits", "hangs") else (5, 24)
    findings = play("two_prompts.cpp", fault, games=games, seconds=seconds, repeat=fault == "unseeded")
    found = {fault.kind: fault for fault in findings.faults()}
    assert words in found[kind].problem
    # A move that is announced wrongly may also read as a missed win.
    assert set(found) - ({"missed-win"} if fault == "misannounces" else set()) == {kind}
    assert kind == "same-every-run" or "Do you want to start (y/n)? " in found[kind].transcript


@pytest.mark.parametrize(
    ("edit", "why", "said"),
    [
        (("How many", "What number"), "matches no prompt", "How many?"),
        (("I remove", "I take"), "computer_move", "I remove"),
        (("'You win'", "'Well done'"), "human_wins", "You win!"),
        (("Yellow: ", "Amber: "), "matches board", ""),
        (("{yellow} +Orange: {orange}", "{orange} +Orange: {yellow}"), "opening board", "Yellow: 7"),
        (('"G"', '"X"'), "", ""),
    ],
)
def test_a_dialogue_that_does_not_match_says_where(play, edit, why, said):
    (fault,) = play("two_prompts.cpp", edit=edit, seconds=0.3).faults()
    assert fault.kind == "unreadable"
    assert why in fault.problem
    assert said in fault.said


def test_a_dialogue_that_never_matches_marks_nothing(fixtures):
    options = ["--dialogue", fixtures / "games/two_prompts.toml", "--timeout", "0.3"]
    (program,) = run_json("nim", "check", fixtures / "games/words.py", *options, status=1)["programs"]
    assert [mark["outcome"] for mark in program["marks"]] == ["not tested"] * 3


def test_our_own_game_passes():
    (program,) = run_json("nim", "check", "nimhall nim play", "--dialogue", "nimhall", "--games", "4")[
        "programs"
    ]
    assert (program["score"], program["not_tested"]) == (30, {})
