"""Starting another platform's programs."""
import contextlib
import functools
import os
import subprocess

from shell import TIMEOUT_SECONDS, Failure, run
from targets import WORK

WINE_PREFIX = WORK / "wine"
ENVIRONMENT = {
    **os.environ,
    "WINEPREFIX": str(WINE_PREFIX),
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",  # by which Wine reads file names
}


@functools.cache
def command(target, program):
    """Most x86-64 kernels run an i686 program themselves, ten times as fast as qemu."""
    if target.launcher == ("qemu-i386",):
        with contextlib.suppress(Failure):
            run(program, "--help")
            return (program,)
    return (*target.launcher, program)


def tell_wine(*words):
    """Its services outlive the command, so they get no pipe. If this fails, so will the rows."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(words, env=ENVIRONMENT, timeout=TIMEOUT_SECONDS, check=False, **nowhere)


@contextlib.contextmanager
def wine_running(targets):
    """Left to itself, Wine takes seconds to start and stop around each program."""
    if all(target.launcher != ("wine",) for target in targets):
        yield
        return
    WINE_PREFIX.mkdir(exist_ok=True)
    try:
        tell_wine("wineserver", "--persistent")
        tell_wine("wineboot")
        yield
    finally:
        tell_wine("wineserver", "--kill")
