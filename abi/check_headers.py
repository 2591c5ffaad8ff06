"""Checks that each public function has a comment, and that a test or an example names it.

A comment covers the declarations that follow it, up to the next blank line.
"""
import re
import sys
from pathlib import Path

from headers import HEADERS, code_of, prototypes, text_of


def public_functions():
    """Yields each function's header and name, and whether it has a comment."""
    for header in HEADERS:
        for paragraph in text_of(header).split("\n\n"):
            for name in prototypes(paragraph):
                yield header, name, paragraph.startswith("/*")


def names_in_use():
    sources = [*Path("tests").rglob("*.[ch]"), *Path("examples").rglob("*.c")]
    return {name for source in sources for name in re.findall(r"\brtk_\w+", code_of(source))}


def main():
    functions = list(public_functions())
    used = names_in_use()
    faults = [] if functions else ["no public function was found"]
    for header, name, has_comment in functions:
        if not has_comment:
            faults.append(f"{header}: {name} has no comment")
        if name not in used:
            faults.append(f"{header}: no test or example uses {name}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(functions)} public functions have a comment and a test or an example")


if __name__ == "__main__":
    main()
