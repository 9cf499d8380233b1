"""Fuzz one of our parsers with atheris, which `pip install atheris` adds.

    python -m bench.fuzz class_file -max_total_time=60

A parser may refuse its input with one of our own errors. Anything else is a finding, and so is an
input that takes over 10 s or 1 GB. It is saved in tests/data/findings/, where the tests replay it.
Further arguments go to libFuzzer.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["patchwork_doodle"]):
    from tests.parsers import FINDINGS, TARGETS, WORDS


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe parsers are: {', '.join(TARGETS)}.")
    name, *options = sys.argv[1:]
    target = TARGETS[name]
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(target.seeds()):
            (corpus / str(number)).write_bytes(seed)
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
        dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
        FINDINGS.mkdir(exist_ok=True)
        limits = ["-timeout=10", "-rss_limit_mb=1024", f"-dict={dictionary}"]
        arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={FINDINGS / name}-", *limits]
        atheris.Setup([*arguments, *options], target.feed)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
