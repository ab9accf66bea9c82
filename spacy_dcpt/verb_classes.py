"""Verb classes as in Xue (2008): how many core roles each of a word's senses has, as in `C1C2`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from .judges import templates_of
from .records import FrameRecord
from .spec import SystemSpec
from .syntax.tokens import word_hashes

# A rarer word's class would give away the roles of its own few frames, which no new text's does.
_LEAST_FRAMES = 3
_CORE = re.compile(r"ARG\d")


def _from_frames(uses: Iterable[tuple[int, FrameRecord]]) -> dict[int, str]:
    counts: Counter[int] = Counter()
    roles: dict[int, dict[str | None, set[str]]] = defaultdict(lambda: defaultdict(set))
    for word, frame in uses:
        counts[word] += 1
        found = (_CORE.match(argument.role) for argument in frame.arguments)
        roles[word][frame.sense].update(match[0] for match in found if match)
    return {
        word: "".join(f"C{size}" for size in sorted(map(len, senses.values())))
        for word, senses in roles.items()
        if counts[word] >= _LEAST_FRAMES
    }


def learn_verb_classes(
    spec: SystemSpec, uses: Iterable[tuple[int, FrameRecord]], report: Callable[[str], None]
) -> dict[int, str]:
    """Each hashed word's class, if the system reads one: from its frame files, or else `uses`."""
    stages = filter(None, (spec.screen, spec.identify, spec.classify))
    if not any("verb_class" in template for stage in stages for template in templates_of(stage)):
        return {}
    if not spec.frame_files:
        return _from_frames(uses)
    from .corpora import Options, read_verb_classes

    options = Options(spec.frame_encoding)
    classes = read_verb_classes(spec.frame_files, options)
    for loss in options.losses:
        report(f"Note: {loss}")
    return dict(zip(word_hashes(list(classes)).tolist(), classes.values(), strict=True))
