"""Copies the version, from the three numbers in retick/version.h, to where else it is stated."""
import re

from declarations import ROOT, Declarations

# In each file, the text that stands just before the version.
PLACES = {
    "fixed/include/retick/version.h": r'RTK_VERSION_STRING "',
    "meson.build": r"\bversion: '",
    "bindings/csharp/Retick.csproj": r"<Version>",
    "bindings/csharp/package.json": r'"version": "',
    "bindings/web/package.json": r'"version": "',
    "package-lock.json": r'"name": "retick",\s+"version": "',
}


def generate(declarations: Declarations) -> dict[str, str]:
    parts = (declarations.constant(f"RTK_VERSION_{part}") for part in ("MAJOR", "MINOR", "PATCH"))
    version = ".".join(map(str, parts))
    files = {}
    for name, before in PLACES.items():
        text = (ROOT / name).read_text(encoding="utf-8")
        files[name], found = re.subn(rf"({before})[\d.]+", rf"\g<1>{version}", text, count=1)
        if not found:
            raise SystemExit(f"{name} no longer states the version after {before}")
    return files
