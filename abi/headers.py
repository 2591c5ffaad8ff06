"""What the public headers declare. Paths are from the root of the source tree."""
import re
from pathlib import Path

HEADERS = sorted(Path().glob("*/include/retick/*.h"))
DECLARATION = re.compile(r"^RTK_API ([^(]*\b(rtk_\w+)\([^;]*);", re.M)


def text_of(path):
    return path.read_text(encoding="utf-8")


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", text_of(path), flags=re.S)


def prototypes(text):
    """Maps the name of each public function in the text to its prototype."""
    return {name: prototype for prototype, name in DECLARATION.findall(text)}
