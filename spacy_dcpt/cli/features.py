"""`spacy-dcpt features`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..base import DEFAULT_BASE
from ..errors import InputError
from .scores import Encoding, print_table


def features(
    corpus: Annotated[Path, Argument(help="Gold frames: .jsonl, .spacy, notation or a folder.")],
    system: Annotated[
        Path | None, Option(help="A system's config. By default, all the features of Sun 2010.")
    ] = None,
    stage: Annotated[
        Literal["identify", "classify"], Option(help="Whose templates and labels to use.")
    ] = "identify",
    kind: Annotated[
        Literal["verbal", "nominal"] | None, Option(help="Only this kind of predicate.")
    ] = None,
    top: Annotated[int, Option(min=0, help="How many to show; 0 for all.")] = 10,
    base: Annotated[str, Option(help="Parses a corpus that has no trees.")] = DEFAULT_BASE,
    encoding: Encoding = "utf-8",
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Rank feature templates by their mutual information with the labels, in bits."""
    from ..corpora import Options, read_records
    from ..experiments.analyses import Layout, rank_features
    from ..experiments.sources import has_trees, make_split
    from ..features.sun2010 import NAMES, SETS
    from ..model_file import bundled
    from ..spec import SvmSpec, SystemSpec, read_system

    if system:
        spec = read_system(system)
    else:
        svm = SvmSpec(features=tuple(SETS))
        spec = SystemSpec(
            structure="constituents.v1",
            pruning="c-command.v1",
            match="span",
            identify=svm,
            classify=svm,
        )
    spec = spec.model_copy(update={"kinds": (kind,)}) if kind else spec
    records = list(read_records(corpus, options=Options(encoding)))
    if not any(record.frames for record in records):
        raise InputError(corpus, None, "there are no gold frames here to rank features by")
    layout = Layout(
        spec, make_split(records, None if has_trees(records) else base), bundled().lexicon
    )
    ranked = {
        NAMES.get(name, name): bits for name, bits in rank_features(layout, stage)[: top or None]
    }
    if as_json:
        print(json.dumps(ranked))
    else:
        print_table([stage, "bits"], [[name, f"{bits:.4f}"] for name, bits in ranked.items()])
