"""The C side of the WebAssembly module's boundary: its exports, and the callbacks into JavaScript.

Only 32-bit numbers cross. A struct or a 64-bit number goes by its address, and such a result is
written to a last parameter, so no call needs a BigInt or depends on how wasm passes structs."""
import dataclasses

from declarations import HEADERS, Declarations, Function, Kind, Type, Variable, camel_case

# What a browser has no use for: files, threads, sockets, and what JavaScript does itself.
OMITTED_HEADERS = (
    *("decimal", "enet", "file", "floats", "history", "profile", "rig", "secure", "threads"),
    "webrtc",
)
OMITTED_FUNCTIONS = ("rtk_baked_load_file", "rtk_scene_load")
OMITTED_HOOKS = ("rtk_allocator", "rtk_tasks")

HOOK_ARGUMENTS = 6
USER_POINTERS = ("user", "self")


@dataclasses.dataclass(frozen=True)
class Hook:
    """A member of a struct that points to a function."""

    name: str
    type: Type

    @property
    def user(self) -> Variable:
        return next(each for each in self.type.parameters if each.name in USER_POINTERS)

    @property
    def arguments(self) -> list[Variable]:
        return [each for each in self.type.parameters if each != self.user]


def subset(declarations: Declarations) -> Declarations:
    kept = declarations.without(OMITTED_HEADERS)
    kept.functions = [each for each in kept.functions if each.name not in OMITTED_FUNCTIONS]
    return kept


def hooks_of(declarations: Declarations) -> list[Hook]:
    return [
        Hook(f"{struct.name.removeprefix('rtk_').removesuffix('_def')}_{member.name}", member.type)
        for struct in declarations.structs
        for member in struct.members
        if member.type.kind == Kind.CALLBACK and struct.name not in OMITTED_HOOKS
    ]


def goes_by_address(type_: Type) -> bool:
    return type_.kind == Kind.STRUCT or (type_.kind == Kind.NUMBER and type_.size == 8)


def declare(spelling: str, name: str) -> str:
    return f"{spelling}{name}" if spelling.endswith("*") else f"{spelling} {name}"


def export(function: Function) -> str:
    parameters, arguments = [], []
    for each in function.parameters:
        indirect = goes_by_address(each.type)
        spelling = f"const {each.type.name} *" if indirect else each.type.spelling
        parameters.append(declare(spelling, each.name))
        arguments.append("*" * indirect + each.name)
    result, statement = function.result.spelling, f"{function.name}({', '.join(arguments)});"
    if goes_by_address(function.result):
        parameters.append(f"{result} *result")
        result, statement = "void", f"*result = {statement}"
    elif function.result.kind != Kind.VOID:
        statement = f"return {statement}"
    name = f"WEB_EXPORT({function.name.removeprefix('rtk_')})"
    signature = f"{name}({', '.join(parameters) or 'void'})"
    return f"{declare(result, signature)} {{\n    {statement}\n}}\n"


def trampoline(index: int, hook: Hook) -> str:
    if len(hook.arguments) > HOOK_ARGUMENTS:
        raise SystemExit(f"{hook.name} has more parameters than web_hook()")
    words = [f"(uintptr_t){'&' * goes_by_address(each.type)}{each.name}" for each in hook.arguments]
    words += ["0"] * (HOOK_ARGUMENTS - len(words))
    result = hook.type.target
    call = f"web_hook({hook.user.name}, {index}, {', '.join(words)});"
    if result.kind == Kind.POINTER:
        call = f"return {call}"
    elif result.kind != Kind.VOID:
        call = f"return ({result.spelling})(uintptr_t){call}"
    parameters = ", ".join(declare(each.type.spelling, each.name) for each in hook.type.parameters)
    return f"static {declare(result.spelling, hook.name)}({parameters}) {{\n    {call}\n}}\n"


def hook_names(hooks: list[Hook]) -> list[str]:
    """In the order of their indices."""
    return [camel_case(hook.name) for hook in hooks]


def generate(declarations: Declarations) -> dict[str, str]:
    kept = subset(declarations)
    hooks = hooks_of(kept)
    headers = sorted(header.name for header in HEADERS if header.stem not in OMITTED_HEADERS)
    table = "".join(f"        (web_function *){hook.name},\n" for hook in hooks)
    parts = [
        '// clang-format off\n#include "bindings/web/glue/boundary.h"\n',
        "".join(f"#include <retick/{header}>\n" for header in headers),
        *map(export, kept.functions),
        *(trampoline(index, hook) for index, hook in enumerate(hooks)),
        "web_function *WEB_EXPORT(hook_address)(uint32_t index) {\n"
        f"    static web_function *const hooks[] = {{\n{table}    }};\n"
        "    return hooks[index];\n}\n",
    ]
    return {"bindings/web/glue/generated.c": "\n".join(parts)}
