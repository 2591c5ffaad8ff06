"""Derives the bindings' raw declarations, and the packages' versions, from the public headers."""
import argparse
import sys

import csharp
import declarations
import typescript
import versions
import wasm

BANNER = "// Generated from the public headers by `./dev bindings`. Do not edit.\n"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bindings", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if any is out of date")
    check = parser.parse_args().check

    found = declarations.read()
    sources = wasm.generate(found) | typescript.generate(found) | csharp.generate(found)
    files = {name: BANNER + text for name, text in sources.items()} | versions.generate(found)
    stale = False
    for name, text in files.items():
        path = declarations.ROOT / name
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        stale = True
        if check:
            print(f"{name} is out of date: run ./dev bindings", file=sys.stderr)
        else:
            path.write_text(text, encoding="utf-8")
            print(f"Wrote {name}")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
