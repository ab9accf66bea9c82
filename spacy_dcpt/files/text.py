"""Bytes to lines, as they arrive and in bounded memory."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

# The most characters in a record. A long novel has about two million.
MAX_RECORD = 10_000_000
BLOCK = 1 << 16

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]
# Whole characters in each of those encodings, without the ASCII that they share.
_EVIDENCE = re.compile(rb"\A\xff\xfe|\A\xfe\xff|[\x80-\xff][\x30-\xff]*")
_RUNS = 24
# No decoder yields a lone surrogate, so one can stand for the bytes that it refused.
_UNDECODABLE = "\udcff"
codecs.register_error("dcpt-mark", lambda error: (_UNDECODABLE, error.end))  # type: ignore[attr-defined]


def _detect(block: bytes) -> str:
    from charset_normalizer import from_bytes

    # A small sample seldom holds a damaged line, which would rule out the true encoding.
    runs = [run[0] for run in islice(_EVIDENCE.finditer(block), _RUNS)]
    sample = runs[0] if block.startswith((b"\xff\xfe", b"\xfe\xff")) else b" ".join(runs)
    found = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1)
    # A few lines of damaged UTF-8 can pass for GB18030, as nonsense. A full sample cannot.
    full = len(runs) == _RUNS
    names = [m.encoding for m in found if full or m.chaos < 0.2 or m.encoding == "utf_8"]
    return names[0] if names and "utf_8" not in names else "utf_8"


class Lines:
    """A stream's lines with their ends. One that is over the limit is cut short just past it.

    The encoding, unless given, is settled at the first block that is not ASCII.
    """

    def __init__(
        self, stream: io.BufferedIOBase, encoding: str | None, detected: Callable[[str], None]
    ) -> None:
        self.stream, self.encoding, self.detected = stream, encoding, detected

    def _blocks(self) -> Iterator[str]:
        while block := self.stream.read1(BLOCK):
            if self.encoding is None and block.isascii():
                yield block.decode()
                continue
            if self.encoding is None:
                if b"\n" not in block[-2:]:
                    block += self.stream.readline(MAX_RECORD)
                self.encoding = _detect(block)
                self.detected(self.encoding)
            decoder = codecs.getincrementaldecoder(self.encoding)("dcpt-mark")
            while block:
                yield decoder.decode(block)
                block = self.stream.read1(BLOCK)
            yield decoder.decode(b"", final=True)
            return

    def __iter__(self) -> Iterator[str]:
        line, newlines = "", io.IncrementalNewlineDecoder(None, translate=False)
        for block in self._blocks():
            for part in io.StringIO(newlines.decode(block), newline=""):
                if len(line) <= MAX_RECORD:
                    line += part
                if part[-1] in "\r\n":
                    # Files joined by `cat` have byte order marks in the middle too.
                    yield line.removeprefix("\ufeff")
                    line = ""
        if line := (line + newlines.decode("", final=True)).removeprefix("\ufeff"):
            yield line

    def check(self, record: str) -> None:
        """Raise ValueError if these lines cannot be a record."""
        if len(record) > MAX_RECORD:
            raise ValueError(f"a record may have {MAX_RECORD:,} characters. Split this one")
        if _UNDECODABLE in record or "\0" in record:
            name = codecs.lookup(self.encoding or "utf-8").name
            fault = f"is not {name} text" if _UNDECODABLE in record else "holds a NUL byte"
            raise ValueError(
                f"this {fault}. If the file is in another encoding, name it, as in "
                "--encoding gb18030 or --encoding utf-16-le"
            )
