"""Builds the retick command for a target."""
import os
import re
import shutil

import downloads
from shell import run
from targets import DOWNLOADS, ROOT, TARGETS, WORK

UDP_PACKAGES = ("libenet-dev", "libenet7", "libsodium-dev", "libsodium23")

COMMON_OPTIONS = (
    *("-Ddemo=disabled", "-Dtests=disabled", "-Dexamples=false", "-Dbullet=disabled"),
    *("-Dimporter=disabled", "-Dwebrtc=disabled"),
    *("-Ddebug=false", "-Ddefault_library=static", "-Db_staticpic=false"),
    "--wrap-mode=nodownload",
)


def folder_of(target):
    return WORK / target.name


def make_sysroot(target):
    """A folder with the libraries that the command needs, built for the target."""
    sysroot = WORK / "sysroots" / target.name
    source = downloads.source(DOWNLOADS, "libfixmath") / "libfixmath"
    shutil.copytree(source, sysroot / "libfixmath", dirs_exist_ok=True)
    shutil.copy("/usr/include/xxhash.h", sysroot)
    for stem in ("fix16", "fix16_sqrt"):  # one at a time, for zig's sake
        files = (f"libfixmath/{stem}.c", "-o", f"{stem}.o")
        run(*target.compiler, "-O2", "-DFIXMATH_NO_CACHE", "-c", *files, cwd=sysroot)
    run("llvm-ar", "rcs", "liblibfixmath.a", "fix16.o", "fix16_sqrt.o", cwd=sysroot)
    add_library(target, sysroot, "cjson", "cJSON", "-DCJSON_HIDE_SYMBOLS")
    add_library(target, sysroot, "utf8proc", "utf8proc", "-DUTF8PROC_STATIC")
    return sysroot


def add_library(target, sysroot, name, stem, static_flag):
    """Builds a library of one source file and one header, and describes it to pkg-config."""
    source = downloads.source(DOWNLOADS, name)
    shutil.copy2(source / f"{stem}.h", sysroot)
    run(*target.compiler, "-O2", static_flag, "-c", source / f"{stem}.c", "-o", f"{stem}.o",
        cwd=sysroot)
    run("llvm-ar", "rcs", f"lib{name}.a", f"{stem}.o", cwd=sysroot)
    (sysroot / f"lib{name}.pc").write_text(
        f"Name: {name}\nDescription: {name}\nVersion: 0\nCflags: {static_flag}\nLibs: -l{name}\n"
    )


def machine_file(target):
    """Meson's description of the target, by section."""
    sections = {
        "binaries": {"c": list(target.compiler)},
        "built-in options": {"c_args": list(target.flags), "c_link_args": list(target.link_flags)},
    }
    if not target.machine:
        return sections

    system, family, order = target.machine
    sysroot = make_sysroot(target)
    foreign = sysroot
    if target.debian_architecture:
        foreign = downloads.foreign_packages(DOWNLOADS, target.debian_architecture, UDP_PACKAGES)
    sections["binaries"].update(ar="llvm-ar", strip="llvm-strip", pkgconfig="pkg-config")
    sections["built-in options"]["c_args"] += [f"-isystem{sysroot}"]
    sections["built-in options"]["c_link_args"] += [f"-L{sysroot}"]
    sections["host_machine"] = dict(system=system, cpu_family=family, cpu=family, endian=order)
    sections["properties"] = {
        "needs_exe_wrapper": "true",
        "sys_root": str(foreign),
        "pkg_config_libdir": [str(sysroot), *map(str, foreign.glob("usr/lib/*/pkgconfig"))],
    }
    return sections


def settings_of(target):
    """The text of the target's machine file, and the options of `meson setup`."""
    text = ""
    for section, values in machine_file(target).items():
        text += f"[{section}]\n" + "".join(f"{key} = {value!r}\n" for key, value in values.items())
    udp = "enabled" if target.debian_architecture or not target.machine else "disabled"
    options = [*COMMON_OPTIONS, *target.options, f"-Denet={udp}", f"-Dsodium={udp}"]
    if os.environ.get("RETICK_WERROR") == "1":
        options.append("--werror")
    return f"# {' '.join(options)}\n" + text.replace("'true'", "true"), options


def configure(target):
    """Sets the target's folder up, unless it already is with the same settings."""
    folder, path = folder_of(target), WORK / f"{target.name}.ini"
    text, options = settings_of(target)
    if (folder / "build.ninja").exists() and path.exists() and path.read_text() == text:
        return
    shutil.rmtree(folder, ignore_errors=True)
    WORK.mkdir(exist_ok=True)
    path.write_text(text)
    kind = "--cross-file" if target.machine else "--native-file"
    run("meson", "setup", folder, ROOT, *options, kind, path)


def make(target, *files):
    run("ninja", "--quiet", "-C", folder_of(target), *files)


def generated_scenes(target):
    listing = run("ninja", "-C", folder_of(target), "-t", "targets", "all")
    return re.findall(r"^(\S+\.scene): CUSTOM", listing, re.MULTILINE)


def build(target):
    """The path of the target's retick command, once it is up to date."""
    configure(target)
    make(target, target.program)
    if target == TARGETS[0]:
        make(target, *generated_scenes(target))
    return folder_of(target) / target.program
