"""Compares the public interface with its record, or with --record writes the record anew.

abidw reads a probe: a library of empty functions, made from the public headers alone. So the record
holds no private type, and does not depend on how Retick was optimised. The real libraries must
export exactly the functions that their headers declare.
"""
import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from headers import HEADERS, code_of, prototypes

RECORD = Path("abi/retick.abi")
LIBRARY_OF_HEADER = {f"{name}.h": f"libretick-{name}.so" for name in ("enet", "secure", "webrtc")}
CORE_LIBRARY = "libretick.so"

# The macros that are not numbers, or that a compatible release may change.
UNFROZEN = re.compile(r"RTK_(API|EXPORT|VERSION\w*|\w+_(REVISION|FORMAT|VERSION))$")

ABIDW = ["abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path", "--no-elf-needed",
         "--no-show-locs", "--no-parameter-names", "--type-id-style", "hash"]

# Left out of the record, since abidiff does not need it.
NEEDLESS = re.compile(r" (access='public'|visibility='default'|binding='global'|mangled-name='\w+')")


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def constants(code):
    """Macros and the values of nameless enums, neither of which debug information would show."""
    macros = re.findall(r"^#define (RTK_\w+) ", code, re.M)
    values = re.findall(r"RTK_\w+(?= =)", "".join(re.findall(r"^enum \{.*?\}", code, re.M | re.S)))
    return [name for name in macros + values if not UNFROZEN.match(name)]


def probe_source():
    code = "".join(map(code_of, HEADERS))
    return "\n".join([
        *(f"#include <retick/{header.name}>" for header in HEADERS),
        *(f"{prototype} {{ __builtin_trap(); }}" for prototype in prototypes(code).values()),
        "enum constants {",
        *(f"    value_of_{name} = {name}," for name in constants(code)),
        "};",
        "void use_constants(enum constants value) {}",
    ])


def include_flags(build):
    """The library's own, which also find a libfixmath that Meson fetched."""
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    command = next(entry["command"] for entry in commands if entry["file"].endswith("version.c"))
    folders = (word[2:] for word in shlex.split(command) if word.startswith("-I"))
    return [f"-I{(build / folder).resolve()}" for folder in folders]


def describe(build, folder):
    """Returns abidw's account of the probe."""
    soname = re.search(r"SONAME +(\S+)", output_of("objdump", "-p", library(build, CORE_LIBRARY)))[1]
    (folder / "probe.c").write_text(probe_source(), encoding="utf-8")
    output_of("gcc", "-g", "-shared", "-fPIC", f"-Wl,-soname,{soname}", *include_flags(build),
              "probe.c", "-o", "probe.so", cwd=folder)
    return NEEDLESS.sub("", output_of(*ABIDW, "probe.so", cwd=folder))


def library(build, name):
    return build / "packaging" / name


def check_exports(build):
    declared = {}
    for header in HEADERS:
        name = LIBRARY_OF_HEADER.get(header.name, CORE_LIBRARY)
        declared.setdefault(name, set()).update(prototypes(code_of(header)))
    for name, functions in declared.items():
        exported = output_of("nm", "-D", "--defined-only", "--just-symbols", library(build, name))
        if unlike := functions ^ set(exported.split()):
            sys.exit(f"{name} and its headers do not both have: {' '.join(sorted(unlike))}")


def by_name(corpus, tag):
    return {element.get("name"): element for element in corpus.iter(tag) if len(element) > 0}


def offset_of(member):
    return int(member.get("layout-offset-in-bits"))


def ignore_reserved_room(old, new):
    """Empties each struct from where its recorded `reserved` starts. Its size still counts."""
    new_structs = by_name(new, "class-decl")
    for name, struct in by_name(old, "class-decl").items():
        if struct[-1][0].get("name") == "reserved" and name in new_structs:
            start = offset_of(struct[-1])
            for version in (struct, new_structs[name]):
                version[:] = [member for member in version if offset_of(member) < start]


def ignore_new_values(old, new):
    old_enums = by_name(old, "enum-decl")
    for name, enum in by_name(new, "enum-decl").items():
        known = {value.get("name") for value in old_enums.get(name, enum)}
        enum[:] = [value for value in enum if value.get("name") in known]


def values_of(corpus):
    return {value.get("name"): value.get("value") for value in corpus.iter("enumerator")}


def keeps_values(old, new):
    """abidiff overlooks a change to a value that another enumerator of the same enum has."""
    now = values_of(new)
    lost = {name: value for name, value in values_of(old).items() if now.get(name) != value}
    for name, value in lost.items():
        print(f"{name.removeprefix('value_of_')} was {value}, and is {now.get(name, 'gone')}")
    return not lost


def compare(description, folder):
    """With the allowed additions taken out, every difference counts: a new name breaks source."""
    old = ElementTree.parse(RECORD).getroot()
    new = ElementTree.fromstring(description)
    ignore_reserved_room(old, new)
    ignore_new_values(old, new)
    for name, corpus in (("old.abi", old), ("new.abi", new)):
        ElementTree.ElementTree(corpus).write(folder / name)
    command = ["abidiff", "--harmless", "--no-added-syms", "--no-default-suppression"]
    result = subprocess.run([*command, "old.abi", "new.abi"], cwd=folder, check=False)
    return keeps_values(old, new) and result.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    check_exports(arguments.build)
    with tempfile.TemporaryDirectory() as folder:
        description = describe(arguments.build, Path(folder))
        if arguments.record:
            RECORD.write_text(description, encoding="utf-8")
            print(f"wrote {RECORD}")
        elif compare(description, Path(folder)):
            print(f"the interface keeps all that {RECORD} holds")
        else:
            sys.exit("this breaks the interface; docs/compatibility.md says what may change")


if __name__ == "__main__":
    main()
