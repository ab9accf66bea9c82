"""Verb classes from the frame files of the Chinese PropBank and NomBank."""

from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from .reading import Options, files, lines


def read_verb_classes(folder: str | Path, options: Options | None = None) -> dict[str, str]:
    """Each word's class: the numbers of roles of its framesets, as in `C1C2` (Xue 2008).

    The released files include a few malformed ones. Those are named in `options.losses`.
    """
    options = options or Options()
    classes = {}
    for path in files(Path(folder), "*.xml"):
        text = "\n".join(line for _, line in lines(path, options.encoding))
        try:
            root = ElementTree.fromstring(text.lstrip())
        except ElementTree.ParseError as error:
            options.losses[f"malformed frame file {path} ({error}), left out"] += 1
            continue
        word = root.findtext(".//id", "").strip()
        sizes = sorted(len(frameset.findall(".//role")) for frameset in root.iter("frameset"))
        if word and sizes:
            classes[word] = "".join(f"C{size}" for size in sizes)
        else:
            options.losses[f"frame file {path} with no <id> or <frameset>, left out"] += 1
    if not classes:
        raise InputError(folder, None, "no frame file here has a word's <id> and a <frameset>")
    return classes
