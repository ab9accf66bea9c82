"""A whole run: reading, labelling, writing, and telling the user how it goes."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from ..files.inputs import Inputs
from ..files.items import Item
from ..files.results import writing
from .chunk import Job, Result
from .chunking import chunks, with_pauses
from .runners import Runner
from .shards import Shards


class Report:
    """The progress bar, notes and bad records, on standard error."""

    def __init__(self, inputs: Inputs, progress: bool) -> None:
        total = None if inputs.piped else sum(path.stat().st_size for path in inputs.paths)
        self.bar = tqdm(total=total, unit="B", unit_scale=True, disable=not progress)
        self.records = self.bad = 0

    def note(self, message: str) -> None:
        self.bar.write(f"Note: {message}", sys.stderr)

    def add(self, records: int, errors: Iterable[str]) -> None:
        self.records += records
        for error in errors:
            self.bad += 1
            self.bar.write(error, sys.stderr)
        self.bar.set_postfix_str(f"{self.records:,} records, {self.bad:,} bad", refresh=False)


def csv_fields(inputs: Inputs, items: Iterator[Item]) -> tuple[tuple[str, ...], Iterator[Item]]:
    """The names of the fields that pass through, and the records still whole.

    Files are read once more for them. A pipe cannot be, so its first good record fixes them.
    """
    if not inputs.piped:
        return tuple({name: None for item in inputs.read() for name in item.extra}), items
    seen = []
    for item in items:
        seen.append(item)
        if not item.error:
            break
    fields = {name: None for item in seen for name in item.extra}

    def checked(item: Item) -> Item:
        if item.error or item.extra.keys() <= fields.keys():
            return item
        new = ", ".join(sorted(item.extra.keys() - fields.keys()))
        return item.failed(f"the CSV header was written without {new}. Give a file, not a pipe")

    return tuple(fields), map(checked, chain(seen, items))


def write_whole(
    job: Job, runner: Runner, items: Iterable[Item], piped: bool, path: Path | None, report: Report
) -> None:
    with writing(path, job.format, job.fields) as write:
        for result in runner.results(chunks(with_pauses(items) if piped else items)):
            write(result.rendered)
            report.add(result.size, result.errors)


def _one_shard(first: Result, results: Iterator[Result], size: int) -> Iterator[Result]:
    """Ends with the shard's last result, without waiting to see the next shard's first."""
    for result in chain([first], results):
        yield result
        if (result.start + result.size) % size == 0:
            return


def write_shards(
    job: Job, runner: Runner, items: Iterable[Item], shards: Shards, report: Report
) -> None:
    finished = shards.finished()
    if finished:
        report.note(f"resuming, with {len(finished)} finished shards in {shards.folder}")
    for log in filter(Path.exists, map(shards.log, sorted(finished))):
        report.add(0, log.read_text("utf-8").splitlines())
    results = runner.results(chunks(items, shards.size, finished))
    for first in results:
        index, errors = first.start // shards.size, []
        with writing(shards.path(index), job.format, job.fields) as write:
            for result in _one_shard(first, results, shards.size):
                write(result.rendered)
                report.add(result.size, result.errors)
                errors += [" ".join(error.splitlines()) + "\n" for error in result.errors]
            shards.log(index).unlink(missing_ok=True)
            if errors:
                shards.log(index).write_text("".join(errors), "utf-8", "backslashreplace")
