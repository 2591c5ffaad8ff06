"""What the public headers declare, as libclang reads them. Sizes and offsets are WebAssembly's."""
import dataclasses
import enum
import os
import pathlib
import re
import subprocess
from typing import Any

from clang import cindex  # type: ignore

ROOT = pathlib.Path(__file__).resolve().parents[2]
HEADERS = sorted(ROOT.glob("*/include/retick/*.h"))

# Members that hold nothing.
ROOM = ("reserved", "unused", "padding_")

Cursor = Any
CursorKind = cindex.CursorKind
TypeKind = cindex.TypeKind


class Kind(enum.Enum):
    VOID = enum.auto()
    NUMBER = enum.auto()
    ENUM = enum.auto()
    STRUCT = enum.auto()
    OPAQUE = enum.auto()  # a struct whose members are private
    POINTER = enum.auto()
    ARRAY = enum.auto()
    CALLBACK = enum.auto()  # a pointer to a function


@dataclasses.dataclass(frozen=True)
class Type:
    kind: Kind
    spelling: str
    name: str = ""  # of a number, an enum or a struct, as its typedef has it
    size: int = 0
    const: bool = False
    inner: tuple["Type", ...] = ()  # what it points to, its element, or a callback's result
    length: int = 0
    parameters: tuple["Variable", ...] = ()

    @property
    def target(self) -> "Type":
        return self.inner[0]


@dataclasses.dataclass(frozen=True)
class Variable:
    """A parameter or a member."""

    name: str
    type: Type
    offset: int = 0
    comment: str = ""


@dataclasses.dataclass(frozen=True)
class Function:
    name: str
    header: str
    result: Type
    parameters: tuple[Variable, ...]


@dataclasses.dataclass(frozen=True)
class Struct:
    name: str
    header: str
    size: int
    members: tuple[Variable, ...]


@dataclasses.dataclass(frozen=True)
class Enum:
    name: str
    header: str
    values: dict[str, int]

    def short_values(self) -> dict[str, int]:
        """The values, without the words that all their names start with."""
        shared = os.path.commonprefix(list(self.values)).rindex("_") + 1
        return {name[shared:]: value for name, value in self.values.items()}


@dataclasses.dataclass(frozen=True)
class Constant:
    name: str
    header: str
    value: int


@dataclasses.dataclass
class Declarations:
    functions: list[Function]
    structs: list[Struct]
    enums: list[Enum]
    constants: list[Constant]

    def constant(self, name: str) -> int:
        return next(each.value for each in self.constants if each.name == name)

    def without(self, headers: tuple[str, ...]) -> "Declarations":
        return Declarations(
            [each for each in self.functions if each.header not in headers],
            [each for each in self.structs if each.header not in headers],
            [each for each in self.enums if each.header not in headers],
            [each for each in self.constants if each.header not in headers],
        )


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("rtk_").split("_"))


def camel_case(name: str) -> str:
    pascal = pascal_case(name)
    return pascal[0].lower() + pascal[1:]


def parse(more_source: str = "") -> list[Cursor]:
    """The top level of a file that includes every header."""
    source = "".join(f"#include <retick/{header.name}>\n" for header in HEADERS) + more_source
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    arguments = [
        *("--target=wasm32", "-std=c17", "-ffreestanding", "-fparse-all-comments"),
        *(f"-resource-dir={resources}", "-idirafter", "/usr/include"),
        *sorted({f"-I{header.parents[1]}" for header in HEADERS}),
    ]
    with_macros = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = cindex.Index.create().parse("all.c", arguments, [("all.c", source)], with_macros)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= diagnostic.Error:
            raise SystemExit(str(diagnostic))
    return list(unit.cursor.get_children())


def header_of(cursor: Cursor) -> str:
    """The stem of the public header that the cursor is in, or nothing."""
    path = pathlib.Path(str(cursor.location.file))
    return path.stem if path in HEADERS else ""


def children(cursor: Cursor, kind: Any) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind == kind]


def parameters_of(cursor: Cursor) -> tuple[Variable, ...]:
    return tuple(
        Variable(child.spelling, type_of(child.type, child, decays=True))
        for child in children(cursor, CursorKind.PARM_DECL)
    )


def callback_of(pointer: Any, declaration: Cursor) -> Type:
    """The names of the parameters are in the declaration, or else in the function's typedef."""
    function = pointer.get_pointee()
    if function.get_declaration().kind == CursorKind.TYPEDEF_DECL:
        declaration = function.get_declaration()
    result = type_of(function.get_result(), declaration)
    return Type(Kind.CALLBACK, pointer.spelling, size=pointer.get_size(), inner=(result,),
                parameters=parameters_of(declaration))


def type_of(declared: Any, declaration: Cursor, decays: bool = False) -> Type:
    actual = declared.get_canonical()
    spelling, size = declared.spelling, actual.get_size()
    if actual.kind == TypeKind.POINTER:
        if actual.get_pointee().kind == TypeKind.FUNCTIONPROTO:
            return callback_of(declared, declaration)
        target = type_of(declared.get_pointee(), declaration)
        return Type(Kind.POINTER, spelling, size=size, inner=(target,))
    if actual.kind == TypeKind.CONSTANTARRAY:
        element = type_of(declared.get_array_element_type(), declaration)
        if decays:
            return Type(Kind.POINTER, f"{element.spelling} *", inner=(element,))
        return Type(Kind.ARRAY, spelling, size=size, inner=(element,), length=actual.element_count)
    kind = {
        TypeKind.VOID: Kind.VOID,
        TypeKind.ENUM: Kind.ENUM,
        TypeKind.RECORD: Kind.STRUCT if size >= 0 else Kind.OPAQUE,
    }.get(actual.kind, Kind.NUMBER)
    spelling = spelling.replace("_Bool", "bool")
    name = spelling.removeprefix("const ").removeprefix("struct ")
    return Type(kind, spelling, name, size, declared.is_const_qualified())


def comment_of(cursor: Cursor) -> str:
    return " ".join(re.sub(r"/\*|\*/|\n\s*\*(?!/)", " ", cursor.raw_comment or "").split())


def struct_of(cursor: Cursor) -> Struct:
    members = tuple(
        Variable(field.spelling, type_of(field.type, field), field.get_field_offsetof() // 8,
                 comment_of(field))
        for field in children(cursor, CursorKind.FIELD_DECL)
    )
    return Struct(cursor.spelling, header_of(cursor), cursor.type.get_size(), members)


def values_of(cursor: Cursor) -> dict[str, int]:
    enumerators = children(cursor, CursorKind.ENUM_CONSTANT_DECL)
    return {enumerator.spelling: enumerator.enum_value for enumerator in enumerators}


def is_integer_macro(cursor: Cursor) -> bool:
    name, *body = cursor.get_tokens()
    if not body or body[0].extent.start.offset == name.extent.end.offset:  # it takes arguments
        return False
    is_linkage = name.spelling in ("RTK_API", "RTK_EXPORT")
    return not is_linkage and not body[0].spelling.startswith('"')


def evaluate(macros: list[Cursor]) -> list[Constant]:
    """Has clang work each macro out, as the value of an enumerator."""
    items = ", ".join(f"value_of_{macro.spelling} = {macro.spelling}" for macro in macros)
    cursors = parse(f"enum macros : long long {{ {items} }};")
    values = values_of(next(cursor for cursor in cursors if cursor.spelling == "macros"))
    return [
        Constant(macro.spelling, header_of(macro), value)
        for macro, value in zip(macros, values.values(), strict=True)
    ]


def read() -> Declarations:
    cursors = [cursor for cursor in parse() if header_of(cursor)]
    macros = [cursor for cursor in cursors if cursor.kind == CursorKind.MACRO_DEFINITION]
    found = Declarations([], [], [], evaluate(list(filter(is_integer_macro, macros))))
    for cursor in cursors:
        name, header = cursor.spelling, header_of(cursor)
        if cursor.kind == CursorKind.FUNCTION_DECL:
            result = type_of(cursor.result_type, cursor)
            found.functions.append(Function(name, header, result, parameters_of(cursor)))
        elif cursor.kind == CursorKind.STRUCT_DECL and cursor.is_definition():
            found.structs.append(struct_of(cursor))
        elif cursor.kind == CursorKind.ENUM_DECL and name.startswith("rtk_"):
            found.enums.append(Enum(name, header, values_of(cursor)))
        elif cursor.kind == CursorKind.ENUM_DECL:
            found.constants += [Constant(key, header, n) for key, n in values_of(cursor).items()]
    return found
