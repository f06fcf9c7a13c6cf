"""From what a teacher names (files, folders, commands) to a list of programs."""

import os
import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path

from nimhall.errors import InvalidSetup, TooLarge
from nimhall.inputs import printable, quoted
from nimhall.marking.programs.sources import Source, is_source, language_of, needed_by

MOST_FILES = 20_000

_CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|node_modules|CMakeFiles|cmake-build-.*")
_PROJECT_PARTS = {"src", "include", "lib", "test", "tests", "bin", "build", "out", "target", "doc", "docs"}
_TEST_NAME = re.compile(r"[Tt]est(s|er)?([_A-Z\d].*)?|.*(_test|Test)(s|er)?")


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path | None = None
    """The file or folder that it is. A command has none."""
    main: Path | None = None
    """The source file in which it starts."""
    files: tuple[Path, ...] = ()
    command: tuple[str, ...] = ()
    """How to run what needs no building."""


def find_submissions(
    named: Sequence[str], results: Collection[Path] = ()
) -> tuple[list[Submission], list[Path]]:
    """The programs, each with a name of its own, and the files that are part of none.

    `results` are where the check writes. They may be there from last time, and are nobody's submission.
    """
    found = list({(item.path, item.command): item for text in named for item in _named(text)}.values())
    needs = {item.path: item.files for item in found}
    parts = {part for item in found for part in item.files if _is_part_of(item, part, needs.get(part, ()))}
    ours = {path.resolve() for path in results}
    found = [item for item in found if item.path not in parts and (item.main or item.path not in ours)]
    programs = [item for item in found if item.main or item.command or (item.path and item.path.is_dir())]
    if not programs:
        raise InvalidSetup(
            f"There is no program in {quoted(named[0], 200)}. "
            "Name C++, C, Java or Python source, a folder of them, an executable or a command."
        )
    return _named_apart(programs), [item.path for item in found if item.path and item not in programs]


def _is_part_of(program: Submission, file: Path, needed_by_file: Sequence[Path]) -> bool:
    """Of two files that use each other, the one without a main is the part."""
    if program.main in needed_by_file:
        return file != program.main and not Source(file).has_main
    return file != program.main


def _named(text: str) -> Iterator[Submission]:
    if not (text and os.path.exists(text)):  # noqa: PTH110 (pathlib raises on a command too long for a name)
        yield Submission(printable(text), command=_command(text))
    elif (path := Path(text).resolve()).is_dir():
        if not any(is_source(file) or _is_executable(file) for file in _files(path)):
            raise InvalidSetup(f"There is no C++, C, Java or Python source in {quoted(text, 200)}.")
        yield from _in_folder(path, path)
    else:
        yield _file(path, Path(text).name)


def _command(text: str) -> tuple[str, ...]:
    try:
        words = [word.strip('"') for word in shlex.split(text, posix=False)] if os.name == "nt" else None
        words = words or shlex.split(text)
    except ValueError:
        words = []
    if words[:1] == ["nimhall"]:
        return (sys.executable, "-m", *words)
    if not words or not (program := shutil.which(words[0])):
        raise InvalidSetup(f"There is no file, folder or command called {quoted(text, 200)}.")
    # It will run in a scratch folder, where relative paths would lead nowhere.
    paths = (
        str(Path(word).absolute()) if _is_path(word, before) else word for before, word in pairwise(words)
    )
    return (str(Path(program).absolute()), *paths)


def _is_path(word: str, before: str) -> bool:
    if os.path.isdir(word):  # noqa: PTH112
        return before in ("-cp", "-classpath") or not word.isidentifier()
    return os.path.isfile(word)  # noqa: PTH113


def _file(path: Path, name: str) -> Submission:
    if language_of(path):
        return Submission(name, path, path, tuple(needed_by(path)))
    return Submission(name, path, command=(str(path),) if _is_executable(path) else ())


def _is_executable(path: Path) -> bool:
    """Files from a Windows disk all have the permission, so look at how this one begins."""
    if sys.platform == "win32":
        return path.suffix.lower() in (".exe", ".bat", ".cmd")
    if not (path.is_file() and os.access(path, os.X_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"))


def _in_folder(folder: Path, top: Path) -> Iterator[Submission]:
    """One program if the folder has one main. Otherwise each file and folder in it, by the same rule."""
    name = folder.relative_to(top).as_posix() if folder != top else folder.name
    files = _files(folder)
    sources = [path for path in files if language_of(path)]
    mains = _mains(sources, folder)
    if sources and len(mains) <= 1 and not _holds_students(folder, sources):
        others = {path for path in sources if Source(path).has_main and language_of(path) != "Python"}
        main = mains[0] if mains else sources[0]
        unwanted = others - set(needed_by(main))
        yield Submission(name, folder, main, (main, *(p for p in files if p != main and p not in unwanted)))
    elif not sources and not any(map(_is_executable, files)):
        yield Submission(name, folder)
    else:
        for path in _entries(folder):
            if path.is_file():
                built_here = any(path.stem == source.stem for source in sources) and not language_of(path)
                label = path.relative_to(top).as_posix()
                yield Submission(label, path) if built_here else _file(path, label)
            elif path.name.lower() not in _PROJECT_PARTS or any(path in main.parents for main in mains):
                yield from _in_folder(path, top)


def _mains(sources: list[Path], folder: Path) -> list[Path]:
    """Where programs start. A main that another program uses is a part, and so are one program's tests."""
    needs = {path: needed_by(path) for path in sources if Source(path).has_main}
    tests = {path for path in needs if _is_test(path.relative_to(folder))}
    for candidates in ([path for path in needs if path not in tests], list(needs)):
        parts = {part for path in candidates for part in needs[path] if path not in needs.get(part, ())}
        if len(mains := [path for path in candidates if path not in parts]) == 1:
            break
    return mains


def _is_test(path: Path) -> bool:
    return bool(_TEST_NAME.fullmatch(path.stem)) or not {"test", "tests"}.isdisjoint(path.parts)


def _holds_students(folder: Path, sources: list[Path]) -> bool:
    """Whether it is a class in which only one student handed in a main."""
    names = [path.name.lower() for path in _entries(folder) if path.is_dir()]
    is_project = any(path.parent == folder or Source(path).java_package for path in sources)
    return len(names) > 1 and _PROJECT_PARTS.isdisjoint(names) and not is_project


def _entries(folder: Path) -> list[Path]:
    """What a folder holds, without clutter, devices, or links to folders, which could loop."""
    entries = (path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name))
    return sorted(
        (path for path in entries if path.is_file() or (path.is_dir() and not path.is_symlink())),
        key=lambda path: (path.name.casefold(), path.name),
    )


def _files(folder: Path) -> list[Path]:
    def walk(inside: Path) -> Iterator[Path]:
        for path in _entries(inside):
            yield from walk(path) if path.is_dir() else [path]

    if len(files := list(islice(walk(folder), MOST_FILES + 1))) > MOST_FILES:
        raise TooLarge(f"A folder may hold at most {MOST_FILES:,} files, and {folder} has more.")
    return files


def _named_apart(programs: list[Submission]) -> list[Submission]:
    """Puts folders in front of the names that several programs share."""
    names = [program.name for program in programs]
    for depth in range(2, max(len(program.path.parts) if program.path else 0 for program in programs) + 1):
        uses = Counter(names)
        names = [
            Path(*program.path.parts[-depth:]).as_posix() if uses[name] > 1 and program.path else name
            for program, name in zip(programs, names, strict=True)
        ]
    return [replace(program, name=printable(name)) for program, name in zip(programs, names, strict=True)]
