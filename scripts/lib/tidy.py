"""usage: tidy.py BUILD_DIRECTORY [FILES OR FOLDERS]

Runs clang-tidy on every core, once for each source file that the build compiles. A file is passed
over if it was found clean before with the same text, headers, flags, checks and clang-tidy."""
import concurrent.futures
import functools
import hashlib
import json
import os
import pathlib
import shlex
import shutil
import subprocess
import sys
import tempfile

ROOT = pathlib.Path.cwd()
VERDICTS = pathlib.Path(os.environ["RETICK_CACHE"], "clean-files")
TIDY = pathlib.Path(shutil.which("clang-tidy") or sys.exit("there is no clang-tidy")).resolve()


def commands_by_file(build, wanted):
    """A file that several programs share is listed for each of them; one is enough."""
    commands = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        path = (build / command["file"]).resolve()
        ours = build not in path.parents and "subprojects" not in path.parts
        if ours and any(place == path or place in path.parents for place in wanted):
            commands.setdefault(path, command)
    return commands


@functools.cache
def digest_of(path, _time_of_change):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def flags_of(command):
    """The words between the compiler and the names of its outputs, which Meson puts last."""
    words = shlex.split(command["command"])
    first = next(index for index, word in enumerate(words) if word.startswith("-"))
    return words[first : words.index("-MD")]


def files_read(command):
    """As clang-tidy's own compiler finds them, or None."""
    compiler = TIDY.with_name("clang")
    if not compiler.exists():
        return None
    words = [compiler, *flags_of(command), "-D__clang_analyzer__", "-w", "-M", command["file"]]
    result = subprocess.run(words, cwd=command["directory"], capture_output=True, text=True)
    names = shlex.split(result.stdout.replace("\\\n", " "))[1:]
    return [pathlib.Path(command["directory"], name) for name in names] or None


def verdict_of(path, command):
    """A path that stands for all that clang-tidy's findings depend on, or None."""
    files = files_read(command)
    if files is None:
        return None
    settings = (folder / ".clang-tidy" for folder in path.parents)
    files += [TIDY, pathlib.Path(__file__), *filter(pathlib.Path.exists, settings)]
    digests = (f"{file} {digest_of(file, file.stat().st_mtime_ns)}" for file in files)
    text = " ".join([*flags_of(command), *digests])
    return VERDICTS / hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def is_clean(database, path, command):
    verdict = verdict_of(path, command)
    if verdict and verdict.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", "-p", database, path], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    elif verdict and verdict == verdict_of(path, command):  # it was not edited meanwhile
        verdict.touch()
    return result.returncode == 0


def main(build, *places):
    wanted = [pathlib.Path(place).resolve() for place in places or ["."]]
    commands = commands_by_file(pathlib.Path(build).resolve(), wanted)
    VERDICTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as database:
        listing = json.dumps(list(commands.values()))
        pathlib.Path(database, "compile_commands.json").write_text(listing)
        with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
            clean = sum(pool.map(lambda unit: is_clean(database, *unit), commands.items()))
    print(f"{clean} of {len(commands)} files are clean")
    return 0 if commands and clean == len(commands) else 1


sys.exit(main(*sys.argv[1:]))
