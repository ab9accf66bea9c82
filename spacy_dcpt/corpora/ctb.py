"""The Chinese Treebank, with the propositions that pointer files lay over its trees."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nltk.tree import Tree

from ..errors import DcptError, InputError
from ..records import FrameRecord
from .brackets import to_sentence, trees
from .pointers import Nodes, Proposition, file_number, propositions
from .reading import Options, files, located
from .record import Record
from .sentence import Sentence, frame_of, to_record

# The file numbers of Xue (2008), which both papers use.
SPLITS = {
    "train": frozenset(range(81, 900)),
    "dev": frozenset(range(41, 81)),
    "test": frozenset((*range(1, 41), *range(900, 932))),
}


def _numbered_files(path: Path) -> dict[int, Path]:
    numbered: dict[int, Path] = {}
    for file in files(path, "chtb_*"):
        with located(file, None):
            other = numbered.setdefault(file_number(file.name), file)
            if other != file:
                raise ValueError(f"{other} has the same number: name only the folder of brackets")
    return numbered


def _refuse(proposition: Proposition, cause: str, options: Options) -> None:
    if not options.skip_bad_pointers:
        advice = "Check that the releases match, or pass --skip-bad-pointers"
        raise InputError(proposition.path, proposition.line, f"{cause}. {advice}")
    options.losses["propositions that do not fit their trees, left out"] += 1


def _frames(
    tree: Tree, sentence: Sentence, listed: list[Proposition], options: Options
) -> Iterator[FrameRecord]:
    nodes = Nodes(tree)
    for proposition in listed:
        try:
            spans = nodes.spans(proposition, options.losses)
            frame = frame_of(spans, sentence.tags, proposition.sense, options)
            word = "".join(sentence.words[frame.start : frame.end])
            # Pointers into another release mostly still resolve, but to the wrong words.
            if not (proposition.sense.isascii() or set(word) & set(proposition.sense)):
                raise ValueError(f"the predicate of {proposition.sense} is the word {word}")
        except ValueError as error:
            _refuse(proposition, str(error), options)
        else:
            yield frame


def _read_file(
    path: Path, listed: dict[int, list[Proposition]], options: Options
) -> Iterator[Record]:
    index = -1
    for index, (line, tree) in enumerate(trees(path, options.encoding)):
        with located(path, line):
            sentence = to_sentence(tree)
        if sentence.words:
            frames = _frames(tree, sentence, listed.pop(index), options) if index in listed else ()
            yield to_record(sentence, frames, options.losses, id=f"{path.stem}:{index}")
        else:
            options.losses["trees with no words, left out"] += 1
    if index < 0:
        raise InputError(path, None, "there is no bracketed tree in this file")
    for number, left in listed.items():
        for proposition in left:
            _refuse(proposition, f"{path} has no words in a tree number {number}", options)


def read(path: Path, options: Options) -> Iterator[Record]:
    if options.split not in (None, *SPLITS):
        raise DcptError(f"{options.split!r} is no split. Choose from: {', '.join(SPLITS)}.")
    numbered = _numbered_files(path)
    wanted = SPLITS[options.split] if options.split else numbered
    listed: dict[int, dict[int, list[Proposition]]] = defaultdict(lambda: defaultdict(list))
    for source in options.pointers:
        found = list(propositions(source, options.encoding))
        if not found:
            raise InputError(source, None, "this pointer file is empty")
        for proposition in found:
            if proposition.file not in numbered:
                options.losses["propositions whose treebank file is absent, left out"] += 1
            elif proposition.file in wanted:
                listed[proposition.file][proposition.sentence].append(proposition)
    for number, file in sorted(numbered.items()):
        if number not in wanted:
            outside = not any(number in split for split in SPLITS.values())
            options.losses["files in none of the splits, left out"] += outside
        else:
            options.losses["files with no propositions, kept"] += number not in listed
            yield from _read_file(file, listed.pop(number, {}), options)
