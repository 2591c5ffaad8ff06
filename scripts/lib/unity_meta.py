"""usage: unity_meta.py PACKAGE_FOLDER [--check]

Gives each file and folder of a Unity package its .meta file, and removes those that have lost
theirs. Unity cannot write into a package that it installed from git, and ignores whatever has
none. With --check it changes nothing, and fails if it would have."""

import pathlib
import sys
import uuid
from collections.abc import Iterator

BUILD_OUTPUT = ("bin", "obj")


def is_seen_by_unity(path: pathlib.Path) -> bool:
    return not (path.name.startswith(".") or path.name.endswith("~") or path.name in BUILD_OUTPUT)


def walk(folder: pathlib.Path) -> Iterator[pathlib.Path]:
    for path in filter(is_seen_by_unity, sorted(folder.iterdir())):
        yield path
        if path.is_dir():
            yield from walk(path)


def meta_text(asset: pathlib.Path, package: pathlib.Path) -> str:
    """The GUID comes from the path, so that two people who add a file write the same one."""
    name = f"org.retick.retick/{asset.relative_to(package).as_posix()}"
    guid = uuid.uuid5(uuid.NAMESPACE_URL, name).hex
    return f"fileFormatVersion: 2\nguid: {guid}\n" + "folderAsset: yes\n" * asset.is_dir()


def main(package: pathlib.Path, only_check: bool) -> int:
    paths = list(walk(package))
    present = {path for path in paths if path.suffix == ".meta"}
    wanted = {path.with_name(f"{path.name}.meta"): path for path in paths if path not in present}
    missing, stray = sorted(wanted.keys() - present), sorted(present - wanted.keys())
    if only_check:
        for meta in missing + stray:
            print(f"{meta} is {'missing' if meta in wanted else 'left over'}: run ./dev meta")
        return 1 if missing or stray else 0
    for meta in missing:
        meta.write_bytes(meta_text(wanted[meta], package).encode())
    for meta in stray:
        meta.unlink()
    return 0


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--check"]):
        sys.exit(__doc__)
    sys.exit(main(pathlib.Path(sys.argv[1]), only_check=len(sys.argv) > 2))
