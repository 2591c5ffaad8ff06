"""usage: assemble.py FOLDER NATIVE_RETICK

Puts the page that compares hashes in the folder, with the package, which must have been built. The
page's scenes get their hashes from the native command."""
import json
import pathlib
import re
import shutil
import sys

from shell import Failure, run
from targets import ROOT

HERE = pathlib.Path(__file__).resolve().parent
SCENES = (
    *("party", "valley", "chain", "ragdoll", "joints", "capsules", "cylinders", "compounds"),
    *("movers", "character"),
)
CHECKED_FRAMES = (120, 240, 360, 480, 600)
FONT = ("demo/assets/Quicksand-Bold.ttf", "demo/assets/OFL.txt")


def describe(scene, retick):
    path = ROOT / "scenes" / f"{scene}.scene"
    hashes = {
        frame: json.loads(run(retick, "run", path, "--frames", frame, "--json"))["hash"]
        for frame in CHECKED_FRAMES
    }
    text = path.read_text()
    names = re.findall(r"file=(\S+)", text)
    files = {name: list((path.parent / name).read_bytes()) for name in names}
    return {"text": text, "files": files, "hashes": hashes}


def main(folder, retick):
    site = pathlib.Path(folder)
    shutil.copytree(HERE / "page", site / "page", dirs_exist_ok=True)
    for path in (HERE / "hashes.html", HERE / "dist/retick.js", HERE / "dist/retick.wasm"):
        shutil.copy(path, site)
    for path in FONT:
        shutil.copy(ROOT / path, site / "page")
    scenes = {scene: describe(scene, retick) for scene in SCENES}
    (site / "scenes.json").write_text(json.dumps(scenes))


try:
    main(*sys.argv[1:])
except Failure as failure:
    sys.exit(str(failure))
