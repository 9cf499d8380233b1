"""Sets up .venv on first use, then runs the tests or any `patchwork-doodle` command in it.

python3 run.py serve
python3 run.py test
"""

import os
import signal
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]


def install(*inputs: str, arguments: list[str]) -> None:
    """Run pip, unless it has already run for these very files."""
    digest = sha256(b"".join([bytes(ROOT), *((ROOT / name).read_bytes() for name in inputs)]))
    stamp = ENVIRONMENT / f"installed-{digest.hexdigest()[:16]}"
    if not stamp.exists():
        print(f"Installazione in corso / Installing ({inputs[0]})...", file=sys.stderr)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*pip, *arguments], cwd=ROOT, stdout=sys.stderr).returncode:
            sys.exit(
                "Installazione non riuscita. La prima volta serve la connessione a internet.\n"
                "The installation failed. The first time, it needs the internet."
            )
        stamp.touch()


def has_pip() -> bool:
    """Not if the set-up was cut short, or if the Python that made it has since been removed."""
    if not (PYTHON.exists() and PYTHON.with_stem("pip").exists()):
        return False
    return not IS_WINDOWS or subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode == 0


def set_up() -> None:
    with (ROOT / ".venv.lock").open("a") as lock:
        wait_for(lock.fileno())  # a second double click must not install over the first
        if not has_pip():
            print("Un momento... / One moment...", file=sys.stderr)
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=not IS_WINDOWS)
        if IS_WINDOWS:  # there, an editable install loses a folder with a name such as "Attività"
            os.environ["PYTHONPATH"] = str(ROOT / "service")
        wanted = ["-r", "requirements.lock", *(["."] if IS_WINDOWS else ["-e", "."])]
        install("requirements.lock", "pyproject.toml", arguments=wanted)


def wait_for(lock: int) -> None:
    if not IS_WINDOWS:
        import fcntl

        return fcntl.flock(lock, fcntl.LOCK_EX)
    import msvcrt

    while True:
        try:
            return msvcrt.locking(lock, msvcrt.LK_LOCK, 1)
        except OSError:  # it gives up after ten seconds
            print("Un momento... / One moment...", file=sys.stderr)


def become(*module_and_arguments: str) -> NoReturn:
    command = [PYTHON, "-m", *module_and_arguments]
    if not IS_WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the command too
    sys.exit(subprocess.run(command).returncode)


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Serve Python 3.11 o successivo.\nThis needs Python 3.11 or later.")
    set_up()
    if sys.platform == "darwin":  # or macOS may end a forked worker as it loads a library
        os.environ.setdefault("OBJC_DISABLE_INITIALIZE_FORK_SAFETY", "YES")
    if arguments[:1] == ["test"]:
        install("tests/requirements.lock", arguments=["-r", "tests/requirements.lock"])
        os.chdir(ROOT)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are already shared out
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server would compile the source
        become("pytest", *ON_EVERY_CORE, *arguments[1:])
    become("patchwork_doodle", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
