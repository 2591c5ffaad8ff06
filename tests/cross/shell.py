"""Running other programs."""
import shlex
import subprocess

TIMEOUT_SECONDS = 1800


class Failure(Exception):
    """A program could not be run, or ended badly."""


def run(*command, statuses=(0,), **options):
    """The output of a command that ends with one of the statuses."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            **options,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{shlex.join(words)}\n{error}") from error
    if result.returncode not in statuses:
        output = (result.stdout + result.stderr)[-4000:]
        raise Failure(f"{shlex.join(words)}\nended with status {result.returncode}:\n{output}")
    return result.stdout
