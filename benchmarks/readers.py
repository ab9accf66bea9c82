"""CPU time of each corpus reader at two sizes: python benchmarks/readers.py [SENTENCES]

The time for a sentence should be the same at both.
"""

import sys
import tempfile
import time
from pathlib import Path

from spacy_dcpt.corpora import Options, read_records, write_records

WORDS = ["专家", "对", "大坝", "进行", "了", "全面", "评估", "。"]
TAGS = "NN P NN VV AS JJ NN PU"
HEADS = "4 4 2 0 4 7 4 4"
BITS = "(TOP(IP(NP*) (VP(PP* (NP*)) (VP* * (NP* *))) *))"
IDS, ROLES = "1 2 3 4 5 6 7 8", "A0 A1 _ Sup _ MNR _ _"
SPANS = "(A0*) (A1* *) (Sup*) * (AM-MNR*) (V*) *"
FORMS = " ".join(WORDS)


def table(*columns: str) -> str:
    """Columns given as eight values, or as one for every row."""
    cells = [column.split() * (1 if " " in column else len(WORDS)) for column in columns]
    return "".join("\t".join(row) + "\n" for row in zip(*cells, strict=True)) + "\n"


def own(value: str, other: str = "_") -> str:
    return " ".join(value if word == "评估" else other for word in WORDS)


UD = (IDS, FORMS, FORMS, TAGS, TAGS, "_", HEADS, "dep")
NAME = "# sent_id = {n}\n"
TREE = (
    "<S ID={n}>\n( (IP (NP-SBJ (NN 专家))\n(VP (PP (P 对) (NP (NN 大坝)))\n"
    "(VP (VV 进行) (AS 了) (NP-OBJ (JJ 全面) (NN 评估))))\n(PU 。)) )\n</S>\n"
)
POINTER = "chtb_0001.fid {n} 6 gold 评估.01 ----- 0:1-ARG0 1:1-ARG1 3:0-Sup 5:0-ARGM-MNR 6:0-rel\n"
# A sentence in each format, and in the second file that some need.
SAMPLES = {
    "ctb": (TREE, POINTER),
    "conll09": (
        table(
            IDS,
            FORMS,
            FORMS,
            FORMS,
            TAGS,
            TAGS,
            "_",
            "_",
            HEADS,
            HEADS,
            "dep",
            "dep",
            own("Y"),
            own("评估.01"),
            ROLES,
        ),
        "",
    ),
    "conll12": (
        table(
            "a",
            "0",
            "0 1 2 3 4 5 6 7",
            FORMS,
            TAGS,
            BITS,
            own("评估"),
            own("01"),
            "-",
            "-",
            "*",
            SPANS,
            "-",
        ),
        "",
    ),
    "props": (table(own("评估", "-"), SPANS), table(FORMS)),
    "bio": (table(FORMS, own("评估", "-"), "B-A0 B-A1 I-A1 B-Sup O B-MNR B-V O"), ""),
    "up1": (table(*UD, own("Y"), own("assess.01"), ROLES), ""),
    "up2": (
        NAME + table(IDS, own("assess.01"), own("A0:1|A1:2"), own("A0:1-1|A1:2-3")),
        NAME + table(*UD, "_", "SpaceAfter=No"),
    ),
    "notation": ("".join(WORDS) + "\nN 评估|0 专家|1 对大坝|Sup 进行|MNR 全面\n\n", ""),
}


def microseconds(format: str, size: int, folder: Path) -> float:
    path, second = folder / "chtb_0001.fid", folder / "second"
    written = format not in SAMPLES
    for file, sample in zip(
        (path, second), SAMPLES["notation" if written else format], strict=True
    ):
        file.write_text("".join(sample.format(n=n) for n in range(size)), "utf-8")
    if written:
        write_records(read_records(path, "notation"), second, format)
        path = second
    start = time.process_time()
    records = read_records(path, format, Options(pointers=(second,), words=second))
    frames = sum(len(record.frames) for record in records)
    assert frames == size
    return 1e6 * (time.process_time() - start) / size


def main(size: int = 100_000) -> None:
    print(f"| Format | µs a sentence, {size // 10:,} | {size:,} | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for format in (*SAMPLES, "jsonl", "docbin"):
            _, small, large = (microseconds(format, n, Path(folder)) for n in (1, size // 10, size))
            print(f"| `{format}` | {small:.0f} | {large:.0f} | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
