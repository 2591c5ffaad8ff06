"""Sources, and packages for other architectures, from the archives that this machine uses.

apt keeps its lists in a folder of ours for this, so the machine's own settings do not change."""
import fcntl
import pathlib
import tempfile

from shell import run


def private_apt(folder, kind):
    """An apt-get command whose every archive is of one kind, such as "deb-src"."""
    for path in ("lists/partial", "cache/archives/partial", "none"):
        (folder / path).mkdir(parents=True, exist_ok=True)
    entry = kind + " $(REPO_URI) $(RELEASE) $(COMPONENT)"
    origin = "Ubuntu" if "ID=ubuntu" in pathlib.Path("/etc/os-release").read_text() else "Debian"
    archives = run(
        "apt-get", "indextargets", "--format", entry, "Created-By: Packages", f"Origin: {origin}"
    )
    (folder / "sources.list").write_text("\n".join(sorted(set(archives.splitlines()))) + "\n")
    (folder / "status").touch()
    settings = {
        "Etc::SourceList": "sources.list",
        "Etc::SourceParts": "none",
        "State::Lists": "lists",
        "State::Status": "status",
        "Cache": "cache",
    }
    return ["apt-get", *(f"-oDir::{key}={folder / path}" for key, path in settings.items())]


def kept(folder, fetch):
    """The folder, which is made once from the one that `fetch` leaves in a scratch folder."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.with_suffix(".lock"), "w", encoding="ascii") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                fetch(pathlib.Path(scratch)).rename(folder)
    return folder


def source(downloads, name):
    """The folder into which the source package of that name is unpacked."""

    def fetch(scratch):
        apt = private_apt(scratch, "deb-src")
        run(*apt, "update")
        run(*apt, "source", name, cwd=scratch)
        return next(scratch.glob(f"{name}-*/"))

    return kept(downloads / name, fetch)


def foreign_packages(downloads, architecture, names):
    """A folder into which those packages of another architecture are unpacked."""

    def fetch(scratch):
        apt = private_apt(scratch, "deb")
        apt += [f"-oAPT::Architecture={architecture}", f"-oAPT::Architectures={architecture}"]
        run(*apt, "update")
        run(*apt, "download", *names, cwd=scratch)
        for package in scratch.glob("*.deb"):
            run("dpkg", "--extract", package, scratch / "tree")
        return scratch / "tree"

    return kept(downloads / architecture, fetch)
