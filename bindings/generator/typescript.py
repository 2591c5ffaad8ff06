"""The TypeScript side of the module's boundary. Each struct gets a plain object type, and code that
copies such an object to and from memory, member by member, so that it makes no garbage."""
import dataclasses
import re
import textwrap
from collections.abc import Iterable

import wasm
from declarations import (
    ROOM,
    Declarations,
    Enum,
    Function,
    Kind,
    Struct,
    Type,
    Variable,
    camel_case,
    pascal_case,
)

FOLDER = "bindings/web/src/generated"

# Every member of these must be given, and any others, such as three.js adds, are passed over.
VECTORS = ("rtk_vec3", "rtk_wide3", "rtk_fine3", "rtk_quat", "rtk_fine_quat")

# A uint64_t is a count, unless its name says otherwise.
HASHES = re.compile(r"(\w+_)?hash")
BITS = re.compile(r"(\w+_)?(tag|id)|seed|key|state|configuration|low|high")


@dataclasses.dataclass(frozen=True)
class Access:
    """How a member is declared, started, read and written. The last two are templates."""

    type: str
    zero: str
    read: str
    write: str


def by_name(codec: str, type_: str = "number", zero: str = "0", read: str = "") -> Access:
    """Through values.ts. A reader that is spelt out spares the engine a boxed result."""
    write = f"values.write{codec}(view, {{at}}, {{value}}, name, '{{key}}')"
    return Access(type_, zero, "{out} = " + (read or f"values.read{codec}(view, {{at}})"), write)


def in_place(codec: str, type_: str, zero: str) -> Access:
    plain = by_name(codec, type_, zero)
    return dataclasses.replace(plain, read=f"values.read{codec}(view, {{at}}, {{out}})")


WIDE = "(view.getInt32({at} + 4, true) * 2 ** 32 + view.getUint32({at}, true)) / values.FIX_ONE"

NUMBERS = {
    "bool": by_name("Bool", "boolean", "false"),
    "uint8_t": by_name("U8"),
    "uint16_t": by_name("U16"),
    "int32_t": by_name("I32"),
    "rtk_seat": by_name("I32"),
    "uint32_t": by_name("U32"),
    "size_t": by_name("U32"),
    "rtk_peer": by_name("U32"),
    "rtk_connection": by_name("U32"),
    "int64_t": by_name("Signed"),
    "uint64_t": by_name("Count"),
    "rtk_id": by_name("Id", "values.Id"),
    "rtk_seats": in_place("Seats", "number[]", "[]"),
    "fix16_t": by_name("Fix", read="view.getInt32({at}, true) / values.FIX_ONE"),
    "rtk_wide": by_name("Wide", read=WIDE),
    "rtk_fine": by_name("Fine"),
}

BAKED = Access(
    "Baked | undefined",
    "undefined",
    "{out} = module.baked(view.getUint32({at}, true))",
    "view.setUint32({at}, module.addressOf({value}, '{key}'), true)",
)


class Structs:
    """Writes structs in the headers' order, in which each follows those that it holds."""

    def __init__(self, declarations: Declarations) -> None:
        self.given = given_structs(declarations)
        self.with_members: set[str] = set()

    def access(self, struct: Struct, member: Variable) -> Access | None:
        """None for what only the package itself may set, such as a pointer."""
        type_, name = member.type, pascal_case(member.type.name)
        if type_.kind == Kind.NUMBER:
            return number_access(struct, member)
        if type_.kind == Kind.ENUM:
            return Access(
                f"enums.{name}",
                f"enums.{name}.first",
                f"{{out}} = enums.{name}.name(view.getInt32({{at}}, true))",
                f"view.setInt32({{at}}, enums.{name}.code({{value}}, name, '{{key}}'), true)",
            )
        if type_.kind == Kind.STRUCT and type_.name in self.with_members:
            return Access(name, f"{name}.create()", f"{name}.read(module, {{at}}, {{out}})",
                          f"{name}.write(module, {{at}}, {{value}}, '{{key}}')")
        if type_.kind == Kind.POINTER and type_.target.name == "rtk_baked":
            return BAKED
        return array_access(type_) if type_.kind == Kind.ARRAY else None

    def write(self, struct: Struct) -> str:
        named = [member for member in struct.members if member.name not in ROOM]
        members = [(each, access) for each in named if (access := self.access(struct, each))]
        name = pascal_case(struct.name)
        offsets = fill(f"{camel_case(each.name)}: {each.offset}" for each in named)
        layout = f"  size: {struct.size},\n  offsets: {{\n{offsets}\n  }},\n"
        if not members:
            return f"export const {name} = {{\n{layout}}};\n"
        self.with_members.add(struct.name)
        declared = "".join(declaration(member, access) for member, access in members)
        return (
            f"export interface {name} {{\n{declared}}}\n\n"
            f"export const {name} = {{\n{layout}"
            f"  create: (): {name} => {creation(struct, members)},\n"
            f"{reader(struct, members)}"
            f"{writer(struct, members) if struct.name in self.given else ''}}};\n"
        )


def given_structs(declarations: Declarations) -> set[str]:
    """Those that a game gives to the library. The rest are only read."""
    types = [each.type for function in declarations.functions for each in function.parameters]
    types += [member.type for struct in declarations.structs for member in struct.members
              if member.type.kind == Kind.POINTER]
    given = {each.name for each in types}
    given |= {each.target.name for each in types if each.kind == Kind.POINTER and each.target.const}
    for struct in reversed(declarations.structs):
        if struct.name in given:
            given |= {member.type.name for member in struct.members}
    return given


def number_access(struct: Struct, member: Variable) -> Access:
    if struct.name == "rtk_fine_quat":
        return by_name("FineUnit")
    if member.type.name == "uint64_t" and HASHES.fullmatch(member.name):
        return by_name("Hash", "string", "''")
    if member.type.name == "uint64_t" and BITS.fullmatch(member.name):
        return by_name("Bits", "values.Bits")
    return NUMBERS[member.type.name]


def array_access(array: Type) -> Access | None:
    if array.target.name == "char":
        return Access("string", "''", "{out} = module.text({at})", "")
    if array.target.name == "uint8_t":
        write = f"values.writeBytes(view, {{at}}, {array.length}, {{value}}, name, '{{key}}')"
        access = in_place("Bytes", "Uint8Array", f"new Uint8Array({array.length})")
        return dataclasses.replace(access, write=write)
    return None


def fill(items: Iterable[str], indent: int = 4) -> str:
    """Items with commas, as many to a line as fit."""
    text = " ".join(item.replace(" ", "\0") + "," for item in items)
    lines = textwrap.fill(text, 100, initial_indent=" " * indent, subsequent_indent=" " * indent,
                          break_long_words=False, break_on_hyphens=False)
    return lines.replace("\0", " ")


def declaration(member: Variable, access: Access) -> str:
    comment = f"  /** {member.comment} */\n" if member.comment else ""
    return f"{comment}  {camel_case(member.name)}: {access.type};\n"


def expand(template: str, member: Variable) -> str:
    key = camel_case(member.name)
    at = f"at + {member.offset}" if member.offset else "at"
    return template.format(at=at, key=key, out=f"out.{key}", value=f"value.{key}")


def body(statements: list[str]) -> str:
    if any(re.search(r"\bview\b", statement) for statement in statements):
        statements = ["const { view } = module;", *statements]
    return "".join(f"    {statement}\n" for statement in statements)


def creation(struct: Struct, members: list[tuple[Variable, Access]]) -> str:
    if struct.name in VECTORS:
        axes = "".join(member.name for member, _ in members)
        return f"new {axes.capitalize()}({', '.join('0' * len(axes))})"
    zeros = fill(f"{camel_case(member.name)}: {access.zero}" for member, access in members)
    return f"({{\n{zeros}\n  }})"


def reader(struct: Struct, members: list[tuple[Variable, Access]]) -> str:
    name = pascal_case(struct.name)
    statements = [expand(access.read, member) + ";" for member, access in members]
    return (
        f"  read(module: Module, at: number, out: {name}): {name} {{\n"
        f"{body([*statements, 'return out;'])}  }},\n"
    )


def unboxed(component: Variable, general: str) -> str:
    """Spells the usual case out, since an engine boxes a fraction that goes to a call."""
    if component.type.name not in ("fix16_t", "rtk_wide"):
        return general
    lines = [
        "const {key} = {value};",
        "if (typeof {key} === 'number' && Number.isInteger({key} * values.FIX_ONE) &&",
        "    Math.abs({key}) < values.FIX_LIMIT) {{",
        "  view.setInt32({at}, {key} * values.FIX_ONE, true);",
        *["  view.setInt32({at} + 4, {key} < 0 ? -1 : 0, true);"] * (component.type.size == 8),
        "}} else {{",
        f"  {general}",
        "}}",
    ]
    return expand("\n    ".join(lines), component)


def writer(struct: Struct, members: list[tuple[Variable, Access]]) -> str:
    name = pascal_case(struct.name)
    keys = ""
    statements = [expand(access.write, member) + ";" for member, access in members]
    if struct.name in VECTORS:
        pairs = zip(struct.members, statements, strict=True)
        statements = ["values.needObject(value, name);", *(unboxed(*pair) for pair in pairs)]
    else:
        names = fill(f"'{camel_case(member.name)}'" for member, _ in members)
        keys = f"  keys: [\n{names}\n  ],\n"
        statements = [f"values.needKeys(value, {name}.keys, name);"] + [
            f"if (value.{camel_case(member.name)} !== undefined) {{ {statement} }}"
            for (member, _), statement in zip(members, statements, strict=True)
        ]
    return (
        f"{keys}  write(module: Module, at: number, value: values.Patch<{name}>, name: string)"
        f": void {{\n{body(statements)}  }},\n"
    )


def enumeration(enum: Enum) -> str:
    name = pascal_case(enum.name)
    values = {camel_case(key): value for key, value in enum.short_values().items()}
    union = "".join(f"\n  | '{key}'" for key in values)
    table = fill((f"{key}: {value}" for key, value in values.items()), indent=2)
    return (
        f"export type {name} ={union};\n\n"
        f"export const {name} = /* @__PURE__ */ new Enumeration<{name}>({{\n{table}\n}});\n"
    )


def signature(name: str, parameters: list[Variable], result: Type, answer: str) -> str:
    listed = [f"{camel_case(each.name)}: {word(each.type)}" for each in parameters]
    if wasm.goes_by_address(result):
        listed.append("result: Address")
    returns = "void" if result.kind == Kind.VOID or wasm.goes_by_address(result) else answer
    return f"  {name}: ({', '.join(listed)}) => {returns};\n"


def word(type_: Type) -> str:
    is_address = wasm.goes_by_address(type_) or type_.kind in (Kind.POINTER, Kind.CALLBACK)
    return "Address" if is_address else "number"


def export(function: Function) -> str:
    name, result = function.name.removeprefix("rtk_"), function.result
    return signature(name, list(function.parameters), result, word(result))


def functions(declarations: Declarations) -> str:
    hooks = wasm.hooks_of(declarations)
    names = wasm.hook_names(hooks)
    signatures = "".join(
        signature(name, hook.arguments, hook.type.target, word(hook.type.target))
        for name, hook in zip(names, hooks, strict=True)
    )
    return (
        "/** A place in the module's memory. */\nexport type Address = number;\n\n"
        "/** The library's functions, without their prefix. */\n"
        f"export interface Functions {{\n{''.join(map(export, declarations.functions))}}}\n\n"
        "/** The functions that the library calls, each named for a struct and its member. */\n"
        f"export interface Hooks {{\n{signatures}}}\n\n"
        "export const HOOKS: readonly (keyof Hooks)[] = [\n"
        f"{fill((repr(name) for name in names), indent=2)}\n];\n"
    )


def generate(declarations: Declarations) -> dict[str, str]:
    kept = wasm.subset(declarations)
    constants = (
        f"export const {each.name.removeprefix('RTK_')} = {each.value};\n"
        for each in kept.constants
    )
    struct_imports = (
        "import type { Module } from '../boundary/module.ts';\n"
        "import * as values from '../boundary/values.ts';\n"
        "import { Xyz, Xyzw } from '../boundary/vectors.ts';\n"
        "import type { Baked } from '../engine/baked.ts';\n"
        "import * as enums from './enums.ts';\n"
    )
    structs = map(Structs(kept).write, kept.structs)
    enum_imports = "import { Enumeration } from '../boundary/enumeration.ts';\n"
    return {
        f"{FOLDER}/constants.ts": "".join(constants),
        f"{FOLDER}/enums.ts": "\n".join([enum_imports, *map(enumeration, kept.enums)]),
        f"{FOLDER}/functions.ts": functions(kept),
        f"{FOLDER}/structs.ts": "\n".join([struct_imports, *structs]),
    }
