"""CoNLL-2012 (OntoNotes): constituent trees, with roles on spans."""

from collections.abc import Iterator
from pathlib import Path

from .brackets import escaped, parse_tree, to_sentence
from .columns import EMPTY, tables
from .reading import Options, located
from .record import Record
from .sentence import frame_of, to_record


def read(path: Path, options: Options) -> Iterator[Record]:
    for table in tables(path, options, 12, comments=True):
        table.check_numbers(2, 0)
        document, _, _, words, tags, bits, lemmas, framesets = table.columns[:8]
        entities, *columns, chains = table.columns[10:]
        options.losses["sentences whose entities or coreference were left out"] += bool(
            {*entities, *chains} - {"*", *EMPTY}
        )
        for row, bit in enumerate(bits):
            if bit.count("*") != 1:
                raise table.fault(row, f"the parse bit {bit!r} needs one * for its word")
        brackets = "".join(
            bit.replace("*", f"({escaped(tag)} {escaped(word)})")
            for word, tag, bit in zip(words, tags, bits, strict=True)
        )
        with located(path, table.lines[0]):
            sentence = to_sentence(parse_tree(brackets))
            if len(sentence.words) != len(words):
                raise ValueError("this format has no empty categories, but a tag is -NONE-")
            frames = [frame_of(table.bracketed_spans(c), tags, None, options) for c in columns]
        for index, frame in enumerate(frames):
            for row in range(frame.start, frame.end):
                if framesets[row] not in EMPTY:
                    frames[index] = frame._replace(sense=f"{lemmas[row]}.{framesets[row]}")
        yield to_record(sentence, frames, options.losses, document=document[0])
