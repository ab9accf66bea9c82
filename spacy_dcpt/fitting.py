"""Training from spaCy's side: parsing the examples, and reading the settings' files."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from . import parts
from .annotation import read_frames
from .base import load_base
from .errors import DcptError
from .model import Model
from .model_file import bundled
from .preparation import prepare
from .preparation.twin import make_twin
from .spec import read_system
from .syntax.lexicon import Lexicon, build_lexicon, read_classes
from .training import train

# What `spacy assemble` and a bare `nlp.initialize()` pass for want of data.
_PLACEHOLDER = "x y z"


def make_lexicon(path: str | Path | None, vocab: Vocab, seed: int = 0) -> Lexicon:
    """The lexicon of a class file, if any, and of the vocabulary's vectors, if it has some."""
    vectors, strings = vocab.vectors, vocab.strings
    words = ((strings[key], row) for key, row in vectors.key2row.items() if key in strings)
    # `prepare` leaves no Traditional word to look up.
    rows = {word: row for word, row in words if make_twin(word).text == word}
    return build_lexicon(read_classes(Path(path)) if path else {}, rows, vectors.data, seed)


def _parse(pipes: Iterable[Any], docs: Iterable[Doc]) -> list[Doc]:
    for pipe in pipes:
        docs = pipe.pipe(docs, batch_size=256) if hasattr(pipe, "pipe") else map(pipe, docs)
    parsed = []
    for doc in docs:
        doc.tensor = doc.tensor[:0].copy()
        parsed.append(doc)
    return parsed


def _scheme(nlp: Language) -> tuple[Sequence[str], Sequence[str]]:
    """The tags and relations that a pipeline can give."""
    pipes = {nlp.get_pipe_meta(name).factory: pipe for name, pipe in nlp.components}
    tags, relations = (getattr(pipes.get(name), "labels", ()) for name in ("tagger", "parser"))
    return sorted(tags), sorted(relations)


def fit(
    nlp: Language, name: str, spans_key: str, examples: Sequence[Example],
    system: str | None, overrides: dict[str, Any], lexicon: str | None,
) -> Model | None:  # fmt: skip
    """A model for the component `name`, or None if there is no data and none is asked for."""
    spec = read_system(Path(system), overrides) if system else bundled().spec
    parts.check(spec)
    if [example.reference.text.strip() for example in examples] == [_PLACEHOLDER]:
        if system and spec != bundled().spec:
            raise DcptError(f"{system} has to be trained: use `spacy train`, not `spacy assemble`.")
        return None
    if nlp.config["training"]["max_epochs"] == -1:
        raise DcptError("With max_epochs = -1, spaCy passes only 100 examples. Set it to 1.")
    seed = nlp.config.interpolate()["training"]["seed"] or 0
    frames = [read_frames(example.reference, spans_key) for example in examples]
    # `spacy train` has disabled the frozen pipes, and passes the examples unparsed.
    earlier = [pipe for _, pipe in nlp.components[: nlp.component_names.index(name)]]
    _report(f"Parsing {len(examples):,} documents")
    docs = _parse(earlier, (example.predicted.copy() for example in examples))
    labels, parses = _scheme(nlp), 1
    # Not for a corpus's own parses, and only in the same label scheme.
    for other in spec.other_parsers if labels[1] else ():
        parser = prepare(load_base(other))
        if _scheme(parser) != labels:
            _report(f"Leaving out {other}, whose labels are not those of this pipeline")
            continue
        _report(f"Parsing them with {other}")
        texts = (parser.make_doc(example.reference.text) for example in examples)
        docs, parses = docs + _parse((pipe for _, pipe in parser.pipeline), texts), parses + 1
    # Without settings, the bundled system is trained again, with its own lexicon.
    words = make_lexicon(lexicon, nlp.vocab, seed) if system or lexicon else bundled().lexicon
    return train(spec, docs, frames * parses, words, labels=labels, seed=seed, report=_report)


def _report(line: str) -> None:
    # Not logged, because `spacy train` hides its logger's progress lines.
    print(line, file=sys.stderr, flush=True)
