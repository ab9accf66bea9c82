"""The component's cost against the base pipeline's, in CPU time on one thread, on Linux.

python benchmarks/speed.py SENTENCES.txt
"""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from spacy_dcpt.base import load_base
from spacy_dcpt.component import Labeler

# In a new process: what spaCy's import, ours, and the first sentence each add.
_START = """
import mmap, pathlib, time
def used():
    pages = int(pathlib.Path('/proc/self/statm').read_text().split()[1])
    return time.perf_counter(), pages * mmap.PAGESIZE / 1e6
import spacy
marks = [used()]
import spacy_dcpt
marks.append(used())
nlp = spacy_dcpt.base.load_base()
doc = nlp("警方对事故原因进行了详细调查。")
marks.append(used())
nlp.add_pipe("dcpt_srl")(doc)
marks.append(used())
print(marks[1][0] - marks[0][0], marks[3][0] - marks[2][0], marks[3][1] - marks[2][1])
"""


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def throughput(base: Language, labeler: Labeler, texts: Sequence[str], size: int) -> None:
    """The two take turns, as in a pipeline, so each finds the caches as the other left them."""
    parsing = labelling = 0.0
    for start in range(0, len(texts), size):
        batch = texts[start : start + size]
        if size == 1:
            spent, doc = timed(base, batch[0])
            labelling += timed(labeler, doc)[0]
        else:
            spent, docs = timed(list, base.pipe(batch))
            labelling += timed(list, labeler.pipe(docs))[0]
        parsing += spent
    print(
        f"batches of {size}: base {1e6 * parsing / len(texts):.0f} us a sentence, "
        f"dcpt_srl {1e6 * labelling / len(texts):.0f} us, {labelling / parsing:.1%}"
    )


def apart(base: Language, labeler: Labeler, texts: Sequence[str]) -> None:
    """One Doc at a time, but with all the parsing done first."""
    parsing, docs = timed(list, map(base, texts))
    labelling, _ = timed(list, map(labeler, docs))
    print(
        f"one at a time, apart: base {1e6 * parsing / len(texts):.0f} us a sentence, "
        f"dcpt_srl {1e6 * labelling / len(texts):.0f} us, {labelling / parsing:.1%}"
    )


def start_up() -> None:
    command = [sys.executable, "-c", _START]
    runs = [subprocess.run(command, capture_output=True, check=True).stdout for _ in range(3)]
    imported, first, memory = map(
        median, zip(*(map(float, run.split()) for run in runs), strict=True)
    )
    print(
        f"import adds {1000 * imported:.0f} ms; the first sentence {first:.2f} s, {memory:.0f} MB"
    )


def growth(base: Language, labeler: Labeler) -> None:
    """Each awkward Doc at two sizes. Its parse is a short one's, repeated and chained."""
    for name, text in (
        ("clauses", "仓库收到货物，"),
        ("list", "苹果、"),
        ("no punctuation", "工人更换水管以后离开"),
    ):
        unit, times = base(text), []
        for characters in (15_000, 150_000):
            repeats = characters // len(text)
            heads = [
                0 if token.head == token else start + token.head.i
                for start, _ in zip(count(0, len(unit)), range(repeats))
                for token in unit
            ]
            words, tags, deps = (
                [getattr(token, layer) for token in unit] * repeats
                for layer in ("text", "tag_", "dep_")
            )
            deps = [dep.replace("ROOT", "conj") for dep in deps]
            doc = Doc(base.vocab, words, [False] * len(words), tags=tags, heads=heads, deps=deps)
            times.append(f"{characters:,} characters in {timed(labeler, doc)[0]:.2f} s")
        print(f"one sentence, {name}: {', '.join(times)}")


def main(path: str) -> None:
    texts = Path(path).read_text("utf-8").splitlines()
    base, labeler = load_base(), Labeler()
    list(labeler.pipe(base.pipe(texts[:20])))
    with threadpool_limits(1):
        throughput(base, labeler, texts, 256)
        throughput(base, labeler, texts[:2000], 1)
        apart(base, labeler, texts[:2000])
        growth(base, labeler)
    start_up()


if __name__ == "__main__":
    main(*sys.argv[1:])
