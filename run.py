"""Sets up .venv on first use, then runs the tests or any `patchwork-doodle` command in it.

python3 run.py serve
python3 run.py test
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]


def install(*inputs: str, arguments: list[str]) -> None:
    """Run pip, unless it has already run for these very files."""
    digest = sha256(b"".join([bytes(ROOT), *((ROOT / name).read_bytes() for name in inputs)]))
    stamp = ENVIRONMENT / f"installed-{digest.hexdigest()[:16]}"
    if not stamp.exists():
        print(f"Installing what {inputs[0]} lists...", file=sys.stderr)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*pip, *arguments], cwd=ROOT, stdout=sys.stderr).returncode:
            sys.exit("The installation failed: see pip's message above.")
        stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("This needs Python 3.11 or later.")
    if not (ENVIRONMENT / "bin" / "pip").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
    install("requirements.lock", "pyproject.toml", arguments=["-r", "requirements.lock", "-e", "."])
    if arguments[:1] == ["test"]:
        install("tests/requirements.lock", arguments=["-r", "tests/requirements.lock"])
        os.chdir(ROOT)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are already shared out
        os.execv(PYTHON, [PYTHON, "-m", "pytest", *ON_EVERY_CORE, *arguments[1:]])
    os.execv(PYTHON, [PYTHON, "-m", "patchwork_doodle", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
