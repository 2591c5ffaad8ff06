"""usage: tidy.py BUILD_DIRECTORY [FILES OR FOLDERS]

Runs clang-tidy on every core, once for each source file that the build compiles."""
import concurrent.futures
import json
import os
import pathlib
import subprocess
import sys
import tempfile


def commands_by_file(build, wanted):
    """A file that several programs share is listed for each of them; one is enough."""
    commands = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        path = (build / command["file"]).resolve()
        ours = build not in path.parents and "subprojects" not in path.parts
        if ours and any(place == path or place in path.parents for place in wanted):
            commands.setdefault(path, command)
    return commands


def is_clean(database, path):
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, path], capture_output=True, text=True
    )
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main(build, *places):
    wanted = [pathlib.Path(place).resolve() for place in places or ["."]]
    commands = commands_by_file(pathlib.Path(build).resolve(), wanted)
    with tempfile.TemporaryDirectory() as database:
        listing = json.dumps(list(commands.values()))
        pathlib.Path(database, "compile_commands.json").write_text(listing)
        with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
            clean = sum(pool.map(lambda path: is_clean(database, path), commands))
    print(f"{clean} of {len(commands)} files are clean")
    return 0 if commands and clean == len(commands) else 1


sys.exit(main(*sys.argv[1:]))
