"""usage: portable_shell.py SCRIPTS

Finds what would stop a shell script on macOS, which has Bash 3.2 and the BSD tools. A script that
is only for Linux says so with the words "Linux only" in a comment. So may a single line."""

import pathlib
import re
import sys
from collections.abc import Iterator

MARK = "Linux only"
COMMAND = r"(?<![\w./$-])(?:{})(?![\w=-])"

# A pattern, and why it fails.
FAULTS = {
    COMMAND.format("timeout|nproc|realpath|flock|tac|sha256sum|md5sum|ldd|setsid|stdbuf"): (
        "macOS has no such command"
    ),
    COMMAND.format("mapfile|readarray|coproc|wait -n|(?:declare|local) -[Ang]"): (
        "Bash 3.2 has no such command"
    ),
    COMMAND.format(r"sed -i|grep -\w*P\w*|stat -c|date -d|readlink -f|xargs -[dr]"): (
        "the BSD tool reads this option otherwise"
    ),
    r"\|&|&>>|;;&|\$\{\w+(?:,,?|\^\^?|@[QU]|\[-\d+\])\}": "Bash 3.2 has no such syntax",
    r"\.so\b": "a shared library on macOS ends in .dylib; use $SHARED",
    r"\bLD_LIBRARY_PATH\b|/proc/": "macOS has no such thing",
}


def faults_in(script: pathlib.Path) -> Iterator[str]:
    lines = script.read_text(encoding="utf-8").splitlines()
    if any(line.startswith("#") and MARK in line for line in lines):
        return
    for number, line in enumerate(lines, start=1):
        code = "" if MARK in line else re.sub(r"(^|\s)#.*", "", line)
        for pattern, reason in FAULTS.items():
            if found := re.search(pattern, code):
                yield f"{script}:{number}: '{found[0]}': {reason}"


def main(names: list[str]) -> int:
    faults = [fault for name in names for fault in faults_in(pathlib.Path(name))]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
