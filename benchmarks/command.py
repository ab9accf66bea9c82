"""What `spacy-dcpt label` costs: against bare `nlp.pipe`, with two workers, and in memory.

python benchmarks/command.py SENTENCES.txt [formats] [workers] [memory] [odd] [--lines N]

Each figure is a whole process, start-up included. It needs a Unix, and two idle cores.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

FORMATS = ("jsonl", "table", "csv", "html", "hanlp", "ltp", "docbin")
_BARE = """
import sys, spacy_dcpt
texts = (line.rstrip("\\n") for line in open(sys.argv[1], encoding="utf-8"))
for doc in spacy_dcpt.load().pipe(texts):
    pass
"""
_ODD = {
    "a list of 50,000 items": "、".join(["苹果"] * 50_000),
    "100,000 characters, no punctuation": ("仓库收到货物" * 20_000)[:100_000],
    "1,200,000 characters in one document": "工人更换了水管。" * 150_000,
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def label(source: Path, *options: object) -> Cost:
    output = source.with_name("output")
    return measure("-m", "spacy_dcpt", "label", source, "-o", output, "--no-progress", *options)


def distinct_lines(sentences: Sequence[str], count: int, path: Path) -> Path:
    """The sentences in turn, each with a new name in front, so the vocabulary keeps growing."""
    draw = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            name = "".join(chr(draw.randrange(0x4E00, 0x9FA5)) for _ in range(2))
            print(f"{name}{number}：{sentences[number % len(sentences)]}", file=file)
    return path


def formats(source: Path) -> None:
    """The two run side by side, because a machine's speed drifts more than they differ."""
    for name in FORMATS:
        with ThreadPoolExecutor(1) as pool:
            beside = pool.submit(measure, "-c", _BARE, source)
            cost, bare = label(source, "--format", name).cpu, beside.result().cpu
        print(
            f"{name}: {cost:.1f} s of CPU, bare nlp.pipe {bare:.1f} s: {cost / bare - 1:+.1%}",
            flush=True,
        )


def workers(source: Path) -> None:
    one, two = (label(source, "--workers", count).wall for count in (1, 2))
    print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")


def memory(sentences: Sequence[str], path: Path) -> None:
    few, many = (label(distinct_lines(sentences, n, path)).megabytes for n in (20_000, 200_000))
    print(f"peak of 20,000 lines {few:.0f} MB, of 200,000 {many:.0f} MB: {many / few - 1:+.1%}")


def odd(path: Path) -> None:
    for name, text in _ODD.items():
        path.write_text(text, "utf-8")
        cost = label(path)
        print(f"{name}: {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("parts", nargs="*", default=["formats", "workers", "memory", "odd"])
    parser.add_argument("--lines", type=int, default=20_000, help="workers get three times as many")
    options = parser.parse_args()
    sentences = options.sentences.read_text("utf-8").splitlines()
    with TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        label(distinct_lines(sentences, 10, path))  # Compiles, if this is the first use.
        parts = {
            "formats": lambda: formats(distinct_lines(sentences, options.lines, path)),
            "workers": lambda: workers(distinct_lines(sentences, 3 * options.lines, path)),
            "memory": lambda: memory(sentences, path),
            "odd": lambda: odd(path),
        }
        for part in options.parts:
            parts[part]()


if __name__ == "__main__":
    main()
