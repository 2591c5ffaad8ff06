"""usage: check.py RETICK [PAGES]

Checks the README and the manual, and reports each fault at its line of the page:
- A `c` block compiles without a warning. A fragment gets its surroundings from context.h.
- A block after the line <!-- from PATH --> is instead a quotation, and must be in that file.
- A `scene` block loads.
- A relative link leads to a file, and to a heading if it names one.
- A name that starts with rtk_ or RTK_ is in a public header."""
import dataclasses
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
HEADERS = sorted(ROOT.glob("*/include/retick/*.h"))
API_NAME = re.compile(r"\b(?:rtk_[a-z0-9_]+|RTK_[A-Z0-9_]+)\b")
PUBLIC_NAMES = {name for header in HEADERS for name in API_NAME.findall(header.read_text())}

BLOCK = re.compile(
    r"(?:^<!-- from (?P<source>\S+) -->\n)?^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
FUNCTION_DEFINITION = re.compile(r"^\w[\w *]* \**\w+\([^;]*\) {$", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")

COMPILE = (
    *shlex.split(os.environ.get("CC", "cc")),
    *("-std=c17", "-fsyntax-only", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"),
    *sorted({f"-I{header.parents[1]}" for header in HEADERS}),
)
# A fragment may leave its results for the reader to use.
FRAGMENT_FLAGS = ("-Wno-unused", "-Wno-unused-parameter", "-include", ROOT / "tests/docs/context.h")


@dataclasses.dataclass
class Page:
    path: pathlib.Path

    def __post_init__(self):
        self.text = self.path.read_text()
        self.prose = BLOCK.sub(lambda block: re.sub(".", " ", block[0]), self.text)

    def line_of(self, offset):
        return self.text.count("\n", 0, offset) + 1

    def fault(self, offset, message):
        return f"{self.path}:{self.line_of(offset)}: {message}"

    def anchors(self):
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def complaints(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    return [result.stderr.rstrip() or f"{command[0]} failed"] if result.returncode != 0 else []


def check_c(page, block):
    code = f'#line {page.line_of(block.start("code"))} "{page.path}"\n{block["code"]}'
    flags = ()
    if "#include" not in code:
        flags = (*FRAGMENT_FLAGS, "-DPAGE_" + page.path.stem.upper().replace("-", "_"))
        if not FUNCTION_DEFINITION.search(code):
            code = f"int fragment(void) {{\n{code}return 0;\n}}\n"
    return complaints(*COMPILE, *flags, "-xc", "-", input=code)


def check_scene(page, block, retick):
    with tempfile.TemporaryDirectory() as folder:
        scene = pathlib.Path(folder, "block.scene")
        scene.write_text("\n" * (page.line_of(block.start("code")) - 1) + block["code"])
        faults = complaints(retick, "run", scene, "--frames", "1")
    return [fault.replace(str(scene), str(page.path)) for fault in faults]


def check_quotation(page, block):
    source = ROOT / block["source"]
    if not source.is_file() or block["code"].split() == []:
        return [page.fault(block.start(), f"there is nothing to quote from {block['source']}")]
    if " ".join(block["code"].split()) not in " ".join(source.read_text().split()):
        return [page.fault(block.start(), f"this is not what {block['source']} says")]
    return complaints(*COMPILE, source) if block["language"] == "c" else []


def check_blocks(page, retick):
    for block in BLOCK.finditer(page.text):
        if block["source"]:
            yield from check_quotation(page, block)
        elif block["language"] == "c":
            yield from check_c(page, block)
        elif block["language"] == "scene":
            yield from check_scene(page, block, retick)


def check_links(page):
    for link in LINK.finditer(page.prose):
        name, anchor = link.groups()
        target = page.path.parent / name if name else page.path
        if not target.exists():
            yield page.fault(link.start(), f"there is no {name}")
        elif anchor and target.suffix == ".md" and anchor not in Page(target).anchors():
            yield page.fault(link.start(), f"{target.name} has no heading #{anchor}")


def check_names(page):
    """A name that ends in an underscore stands for a family."""
    for match in API_NAME.finditer(page.prose):
        name = match[0]
        family = name.endswith("_") and any(known.startswith(name) for known in PUBLIC_NAMES)
        if name not in PUBLIC_NAMES and not family:
            yield page.fault(match.start(), f"no public header has {name}")


def main(retick, *paths):
    everything = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    pages = [Page(pathlib.Path(os.path.relpath(path))) for path in paths or everything]
    faults = dict.fromkeys(  # each once, and in order
        fault
        for page in pages
        for fault in (*check_blocks(page, retick), *check_links(page), *check_names(page))
    )
    languages = [block["language"] for page in pages for block in BLOCK.finditer(page.text)]
    links = sum(len(LINK.findall(page.prose)) for page in pages)
    print(
        *faults,
        f"{len(faults)} faults in {len(pages)} pages, with {languages.count('c')} blocks of C,"
        f" {languages.count('scene')} of scene text and {links} links",
        sep="\n",
    )
    return 1 if faults else 0


sys.exit(main(*sys.argv[1:]))
