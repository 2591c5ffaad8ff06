"""usage: assemble.py FOLDER NATIVE_RETICK

Builds retick.wasm, and puts it in the folder with the wrapper and the page. The page's scenes get
their hashes from the native command. The platform matrix (tests/cross) knows how to compile for
wasm, so its build is the one used."""
import json
import pathlib
import re
import shutil
import sys

import build
from shell import Failure, run
from targets import ROOT, TARGETS

HERE = pathlib.Path(__file__).resolve().parent
SCENES = (
    *("party", "valley", "chain", "ragdoll", "joints", "capsules", "cylinders", "compounds"),
    *("movers", "character"),
)
CHECKED_FRAMES = (120, 240, 360, 480, 600)
FONT = ("demo/assets/Quicksand-Bold.ttf", "demo/assets/OFL.txt")


def build_module():
    target = next(target for target in TARGETS if target.name == "wasm32-simd")
    build.build(target)
    build.make(target, "bindings/web/retick.wasm")
    return build.folder_of(target) / "bindings/web/retick.wasm"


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
    for path in (HERE / "index.html", HERE / "retick.js", build_module()):
        shutil.copy(path, site)
    for path in FONT:
        shutil.copy(ROOT / path, site / "page")
    scenes = {scene: describe(scene, retick) for scene in SCENES}
    (site / "scenes.json").write_text(json.dumps(scenes))


try:
    main(*sys.argv[1:])
except Failure as failure:
    sys.exit(str(failure))
