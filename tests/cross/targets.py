"""The platforms and compiler settings that must all give the same bits."""
import dataclasses
import os
import pathlib
import platform

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build-cross"
CACHE = pathlib.Path(os.environ.get("RETICK_CACHE", WORK))
RELEASE = platform.freedesktop_os_release()
DOWNLOADS = CACHE / f"downloads-{RELEASE['ID']}-{RELEASE.get('VERSION_ID', 'rolling')}"


@dataclasses.dataclass(frozen=True)
class Target:
    name: str
    compiler: tuple
    flags: tuple = ()
    options: tuple = ()  # for meson setup
    packages: tuple = ()
    machine: tuple = ()  # system, CPU family and byte order; empty for this machine
    launcher: tuple = ()  # what runs its programs
    link_flags: tuple = ()
    debian_architecture: str = ""  # to build with ENet and libsodium, where they come from
    slow: bool = False  # plays less of the large scenes
    program: str = "tools/retick"
    variants: tuple = (("--simd", "scalar"),)  # each is a row of the table


def native(compiler, optimization, *, reckless=False, variants=()):
    name = f"{compiler}-O{optimization}"
    return Target(
        name=name + "-fast-math-lto" * reckless,
        compiler=(compiler,),
        flags=("-ffast-math",) * reckless,
        options=(f"-Doptimization={optimization}", f"-Db_lto={str(reckless).lower()}"),
        link_flags=("-fuse-ld=lld",) * (compiler == "clang"),
        packages=("clang", "lld", "llvm") if compiler == "clang" else (),
        slow=optimization == 0,
        variants=(*simd("scalar", "avx2"), *variants),
    )


def linux(name, triple, debian, family, order, qemu, *, lld=True, udp=False, **rest):
    # Debian has no static ENet, so a target with the UDP transport is linked dynamically.
    libraries = DOWNLOADS / debian / "usr/lib" / triple
    dynamic = ("-L", f"/usr/{triple}", "-E", f"LD_LIBRARY_PATH=/usr/{triple}/lib:{libraries}")
    return Target(
        name=name,
        compiler=("clang", f"--target={triple}"),
        link_flags=("-fuse-ld=lld" if lld else "-fuse-ld=bfd", *(() if udp else ("-static",))),
        packages=(
            *("clang", "llvm", "qemu-user", f"libc6-dev-{debian}-cross", f"libgcc-12-dev-{debian}-cross"),
            "lld" if lld else f"binutils-{triple}",
        ),
        machine=("linux", family, order),
        launcher=(f"qemu-{qemu}", *(dynamic if udp else ())),
        slow=True,
        debian_architecture=debian if udp else "",
        **rest,
    )


def windows(name, compiler):
    # Microsoft's name for the stack probe is __chkstk.
    probe = "-Wl,--undefined=___chkstk_ms,--defsym=__chkstk=___chkstk_ms"
    # Without its preloader, Wine exits in silence whenever the heap lands on an address it needs.
    wine = ("wine", "wine64", "wine64-preloader")
    return Target(
        name=name,
        compiler=(compiler,),
        link_flags=("-static", probe),
        packages=("gcc-mingw-w64-x86-64-win32", "clang", "llvm", *wine),
        machine=("windows", "x86_64", "little"),
        launcher=("wine",),
        program="tools/retick.exe",
        variants=(*simd("scalar", "avx2"), *threads(3)),
    )


def wasm(name, flags, path):
    return Target(
        name=name,
        compiler=(str(HERE / "wasi-cc"),),
        flags=flags,
        link_flags=("-Wl,--stack-first,-z,stack-size=1048576",),  # as on Windows, not 64 KiB
        packages=(
            *("clang", "lld", "llvm", "wasi-libc", "libclang-rt-dev-wasm32", "nodejs"),
            *("clang-19", "lld-19", "libclang-rt-19-dev-wasm32"),
        ),
        machine=("wasi", "wasm32", "little"),
        launcher=(
            *("node", "--no-warnings", "--experimental-wasi-unstable-preview1"),
            str(HERE / "run_wasi.js"),
        ),
        variants=simd(path),
    )


def simd(*paths):
    return tuple(("--simd", path) for path in paths)


def threads(*counts):
    return tuple(("--threads", str(count)) for count in counts)


# The first is the reference: it writes the golden traces, and compares everyone's.
TARGETS = (
    native("gcc", 2, variants=(*simd("sse4.1"), *threads(2, 5))),
    native("gcc", 0),
    native("gcc", 3, reckless=True),
    native("clang", 2, variants=simd("sse4.1", "auto")),
    native("clang", 0),
    native("clang", 3, reckless=True),
    linux("i686", "i686-linux-gnu", "i386", "x86", "little", "i386",
          variants=simd("scalar", "sse4.1")),
    linux("aarch64", "aarch64-linux-gnu", "arm64", "aarch64", "little", "aarch64",
          variants=simd("scalar", "neon")),
    linux("armhf", "arm-linux-gnueabihf", "armhf", "arm", "little", "arm"),
    linux("s390x", "s390x-linux-gnu", "s390x", "s390x", "big", "s390x", lld=False, udp=True),
    linux("powerpc", "powerpc-linux-gnu", "powerpc", "ppc", "big", "ppc"),
    linux("riscv64", "riscv64-linux-gnu", "riscv64", "riscv64", "little", "riscv64", lld=False),
    windows("windows", "x86_64-w64-mingw32-gcc"),
    windows("msvc-dialect", str(HERE / "msvc-dialect-cc")),
    wasm("wasm32", (), "scalar"),
    wasm("wasm32-simd", ("-msimd128",), "wasm"),
)
