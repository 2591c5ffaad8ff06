#!/usr/bin/env python3
"""Writes files as C arrays. Usage: embed.py OUTPUT.c FILE..."""

import re
import sys
import textwrap
from pathlib import Path


def definition(path):
    name = re.sub(r"\W", "_", path.name.lower())
    numbers = textwrap.fill(", ".join(map(str, path.read_bytes())), 100)
    return (
        f"static const unsigned char {name}[] = {{\n{numbers}\n}};\n"
        f"const struct asset asset_{name} = {{{name}, sizeof {name}}};\n"
    )


output, *inputs = map(Path, sys.argv[1:])
output.write_text('#include "demo/assets/assets.h"\n' + "".join(map(definition, inputs)))
