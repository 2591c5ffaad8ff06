"""The C# binding's raw declarations: each function that its classes call as Native.rtk_*, and the
structs, enums and callbacks that those need.

A type that games see is written by hand, for its documentation and its methods. It is left out
here, and tests/csharp/AbiTests.cs proves it against the headers."""
import re
import textwrap
from collections.abc import Iterable

from declarations import (
    ROOM,
    ROOT,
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

RUNTIME = "bindings/csharp/Runtime"
FOLDER = f"{RUNTIME}/Generated"

# C's name and then C#'s, for the types whose name is not C's in Pascal case. The tests read it too.
NAMES = (ROOT / "bindings/generator/csharp_names.txt").read_text(encoding="utf-8").split()
RENAMED = dict(zip(NAMES[::2], NAMES[1::2], strict=True))

# Each delegate, and a member of a struct that points to such a function.
CALLBACKS = {
    "ContactCallback": "rtk_redialler.take_over",
    "DisconnectCallback": "rtk_transport.disconnect",
    "DrawLineCallback": "rtk_drawer.line",
    "DrawPointCallback": "rtk_drawer.point",
    "DrawShapeCallback": "rtk_drawer.shape",
    "EndorseCallback": "rtk_redialler.endorse",
    "FindBodyCallback": "rtk_sharing.find_body",
    "FindFileCallback": "rtk_scene_files.find",
    "FindBakedCallback": "rtk_client_def.find_baked",
    "InputCallback": "rtk_client_def.read_input",
    "IsCloseCallback": "rtk_client_def.is_close",
    "PollCallback": "rtk_transport.poll",
    "PredictCallback": "rtk_game.predict",
    "PredictsCallback": "rtk_client_def.predicts",
    "RandomCallback": "rtk_transport.random",
    "RedialCallback": "rtk_redialler.redial",
    "RelevanceCallback": "rtk_interest.is_relevant",
    "SendCallback": "rtk_transport.send",
    "StandByCallback": "rtk_redialler.stand_by",
    "TickCallback": "rtk_game.tick",
    "TransportCallback": "rtk_transport.flush",
    "WriteCallback": "rtk_recorder_def.write",
}

# The headers of the libraries beside the core: the constant in Native.cs that names each, and the
# condition under which a game has it.
NOT_ON_THE_WEB = "(!UNITY_WEBGL || UNITY_EDITOR)"
NOT_STATIC = (
    "!RETICK_STATIC && "
    "(UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))"
)
LIBRARIES = {
    "enet": ("Enet", f"!RETICK_NO_ENET && {NOT_ON_THE_WEB}"),
    "secure": ("Secure", f"!RETICK_NO_SODIUM && {NOT_ON_THE_WEB}"),
    "webrtc": ("WebRtc", f"!RETICK_NO_WEBRTC && {NOT_STATIC}"),
}

# How a number is passed, and what stands for it in memory where that is another type.
NUMBERS = {
    "bool": ("byte", "Flag"),
    "char": ("byte", "byte"),
    "uint8_t": ("byte", "byte"),
    "uint16_t": ("ushort", "ushort"),
    "int32_t": ("int", "int"),
    "uint32_t": ("uint", "uint"),
    "int64_t": ("long", "long"),
    "uint64_t": ("ulong", "ulong"),
    "size_t": ("IntPtr", "IntPtr"),
    "float": ("float", "float"),
    "fix16_t": ("int", "Fix16"),
    "rtk_wide": ("long", "Wide"),
    "rtk_id": ("ulong", "Id"),
    "rtk_seat": ("int", "int"),
    "rtk_seats": ("ulong", "SeatSet"),
    "rtk_peer": ("uint", "uint"),
    "rtk_connection": ("uint", "uint"),
}

# C# counts in signed numbers. So a uint32_t is an int unless its name is one of these, and a
# uint64_t is a long if it counts frames.
UNSIGNED = re.compile(r"\w+_(us|ms|kinds|version|revision)|layers|mask|bound|value|color|flags")
FRAMES = re.compile(r"(\w+_)?frames?|next|mismatches|rtk_frame_number")

# A pointer that is not const is an `out`, unless its name says that it is also read, or an array.
REFERENCES = re.compile(
    r"def|error|difference|blended|bones|contacts|hits|ids|indices|peers|points|poses|shapes"
    r"|paths|values|vertices|wheels"
)
EXCEPTIONS = {
    "rtk_joint_get.def": "out",
    "rtk_secure_host.transport": "ref",
    "rtk_secure_join.transport": "ref",
    "rtk_simnet_wrap.transport": "ref",
}

# What stays in C's memory, and has no Handle.
ADDRESSES = ("rtk_allocator", "rtk_fields", "rtk_frame", "rtk_scene_item")
UNCOUNTED = ("rtk_baked_retain", "rtk_baked_release")

KEYWORDS = ("base", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string")
WIDTH = 100


def type_name(name: str) -> str:
    return RENAMED.get(name) or pascal_case(name)


def number(type_: Type, name: str, in_memory: bool) -> str:
    if type_.name == "uint32_t" and not UNSIGNED.fullmatch(name):
        return "int"
    if type_.name == "uint64_t" and FRAMES.fullmatch(name):
        return "long"
    return NUMBERS[type_.name][in_memory]


def value(type_: Type, name: str, in_memory: bool = False) -> str:
    if type_.kind == Kind.NUMBER:
        return number(type_, name, in_memory)
    if type_.kind in (Kind.POINTER, Kind.CALLBACK):
        return "IntPtr"
    return "void" if type_.kind == Kind.VOID else type_name(type_.name)


def pointer(function: Function, parameter: Variable) -> str:
    target = parameter.type.target
    frees = function.name == f"{target.name}_destroy" or function.name in UNCOUNTED
    if frees or target.name in ADDRESSES:
        return "IntPtr"
    if target.kind == Kind.OPAQUE or target.spelling == "const rtk_transport":
        return "Handle"
    if target.kind == Kind.VOID:
        return "ref byte"
    if target.name == "char":
        has_size = any(each.type.name == "size_t" for each in function.parameters)
        is_terminated = target.const and (parameter.name == "name" or not has_size)
        return "byte[]" if is_terminated else "ref byte"
    usual = "ref" if target.const or REFERENCES.fullmatch(parameter.name) else "out"
    modifier = EXCEPTIONS.get(f"{function.name}.{parameter.name}", usual)
    is_one_id = modifier == "out" and target.name == "rtk_id"
    return f"{modifier} {value(target, parameter.name, in_memory=not is_one_id)}"


def declare(type_: str, parameter: Variable) -> str:
    return f"{type_} {'@' * (parameter.name in KEYWORDS)}{camel_case(parameter.name)}"


def signature(start: str, parameters: list[str], indent: int) -> str:
    line = f"{start}({', '.join(parameters)});"
    if indent + len(line) <= WIDTH:
        return line + "\n"
    words = ", ".join(each.replace(" ", "\0") for each in parameters) + ");"
    lines = textwrap.wrap(words, WIDTH - indent, initial_indent="    ", subsequent_indent="    ")
    return f"{start}(\n" + "\n".join(lines).replace("\0", " ") + "\n"


def block(head: str, body: str) -> str:
    indented = re.sub(r"(?m)^(?=[^#\n])", "    ", body)
    return f"{head}\n{{\n{indented}}}\n"


def extern(function: Function) -> str:
    library, condition = LIBRARIES.get(function.header, ("Core", ""))
    parameters = [
        declare(pointer(function, each) if each.type.kind == Kind.POINTER
                else value(each.type, each.name), each)
        for each in function.parameters
    ]
    start = f"public static extern {value(function.result, function.name)} {function.name}"
    text = f"[DllImport({library}, CallingConvention = Cdecl)]\n{signature(start, parameters, 8)}"
    return f"#if {condition}\n{text}#endif\n" if condition else text


def delegate(name: str, declarations: Declarations) -> str:
    owner, member = CALLBACKS[name].split(".")
    struct = next(each for each in declarations.structs if each.name == owner)
    callback = next(each.type for each in struct.members if each.name == member)
    parameters = [declare(value(each.type, each.name), each) for each in callback.parameters]
    start = f"internal delegate {value(callback.target, member)} {name}"
    return "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n" + signature(start, parameters, 4)


def field(member: Variable, is_padded: bool) -> str:
    type_, is_room = member.type, member.name in ROOM
    access, name = ("private", member.name) if is_room else ("public", pascal_case(member.name))
    if type_.kind != Kind.ARRAY:
        kind = "PaddedPointer" if is_padded else value(type_, member.name, in_memory=True)
        return f"{access} {kind} {name};\n"
    if is_room and type_.target.name == "uint64_t" and type_.length <= 4:
        return f"{access} {'ulong' if type_.length == 1 else f'Room{type_.length}'} {name};\n"
    return f"{access} fixed {value(type_.target, member.name)} {name}[{type_.length}];\n"


def structure(struct: Struct) -> str:
    members = struct.members
    padded = [members[i - 1] for i, each in enumerate(members) if each.name == "padding_"]
    fields = "".join(field(each, each in padded) for each in members if each.name != "padding_")
    head = f"internal {'unsafe ' * (' fixed ' in fields)}partial struct {type_name(struct.name)}"
    return "[StructLayout(LayoutKind.Sequential)]\n" + block(head, fields)


def enumeration(enum: Enum, access: str = "internal") -> str:
    values = "".join(f"{pascal_case(name)} = {n},\n" for name, n in enum.short_values().items())
    return block(f"{access} enum {type_name(enum.name)}", values)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def needed_types(declarations: Declarations, code: str, by_hand: set[str]) -> list[str]:
    """Those that the code names, and those that they hold. A struct comes after its members."""
    named, found = words(code) - by_hand, []
    for struct in reversed(declarations.structs):
        if type_name(struct.name) in named:
            found.append(structure(struct))
            named |= words(found[-1]) - by_hand
    enums = [enumeration(each) for each in declarations.enums if type_name(each.name) in named]
    return enums + found[::-1]


def file(namespace: str, parts: Iterable[str], preamble: str = "") -> str:
    return preamble + block(f"namespace {namespace}", "\n".join(parts))


def status_file(declarations: Declarations) -> str:
    status = next(each for each in declarations.enums if each.name == "rtk_status")
    summary = 'Why a call failed. <see cref="Library.Message"/> explains each value.'
    text = f"/// <summary>{summary}</summary>\n{enumeration(status, 'public')}"
    return file("Retick", [text], "#pragma warning disable 1591 // the values have no comments\n")


def handwritten_code() -> str:
    """Without its comments."""
    paths = sorted(set((ROOT / RUNTIME).rglob("*.cs")) - set((ROOT / FOLDER).glob("*.cs")))
    return re.sub(r"//.*", "", "".join(path.read_text(encoding="utf-8") for path in paths))


def generate(declarations: Declarations) -> dict[str, str]:
    code = handwritten_code()
    called = words(code)
    by_hand = {"Status", *re.findall(r"(?<!partial )\b(?:class|enum|struct) (\w+)", code)}
    version = f"public const uint HeaderVersion = {declarations.constant('RTK_VERSION')};\n"
    externs = [extern(each) for each in declarations.functions if each.name in called]
    native = block("internal static partial class Native", "\n".join([version, *externs]))
    delegates = [delegate(name, declarations) for name in CALLBACKS]
    types = needed_types(declarations, "".join([code, native, *delegates]), by_hand)
    usings = "using System;\nusing System.Runtime.InteropServices;\n\n"
    return {
        f"{FOLDER}/Functions.cs": file("Retick.Interop", [native], usings),
        f"{FOLDER}/Status.cs": status_file(declarations),
        f"{FOLDER}/Types.cs": file("Retick.Interop", types + delegates, usings),
    }
