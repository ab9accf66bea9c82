"""`spacy-dcpt label`."""

import os
import signal
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Exit, Option

from ..base import DEFAULT_BASE, locate
from ..errors import DcptError
from ..records import KINDS

BAD_RECORDS = 3


def _kinds(names: list[str]) -> tuple[str, ...]:
    wanted = {kind for each in names for kind in each.replace(",", " ").split()}
    if not wanted <= set(KINDS):
        raise BadParameter(f"give {' or '.join(KINDS)}, not {min(wanted - set(KINDS))!r}.")
    return tuple(sorted(wanted))


def _encoding(name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise BadParameter(f"{name!r} is no known encoding. Try gb18030 or big5.") from None
    return name


def label(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Files or folders. None, or -, is standard input."),
    ] = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", help="A text to label. Repeatable.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, or the folder for shards.")
    ] = None,
    form: Annotated[
        Literal["table", "jsonl", "csv", "html", "hanlp", "ltp", "docbin"] | None,
        Option("--format", "-f", help="By default the output's suffix tells."),
    ] = None,
    layout: Annotated[
        Literal["text", "jsonl", "csv", "tsv", "docbin"] | None,
        Option("--from", help="What the input holds. By default its suffix tells."),
    ] = None,
    column: Annotated[str, Option(help="The column or JSON field that holds the text.")] = "text",
    encoding: Annotated[
        str | None, Option(callback=_encoding, help="The input's. By default it is detected.")
    ] = None,
    model: Annotated[
        str, Option(help="A base pipeline or a trained one, by name or folder.")
    ] = DEFAULT_BASE,
    kinds: Annotated[
        list[str] | None, Option(help="Only nominal, or only verbal, predicates.")
    ] = None,
    given_predicates: Annotated[
        bool, Option("--given-predicates", help="Take the predicates from each record's frames.")
    ] = False,
    keep_parse: Annotated[
        bool, Option("--keep-parse", help="Use the parse that a record comes with.")
    ] = False,
    workers: Annotated[int, Option(min=1, max=256, help="The number of processes.")] = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    shard_size: Annotated[
        int | None, Option(min=1, help="Write files of this many records, and resume if run again.")
    ] = None,
    zipped: Annotated[bool, Option("--gzip", help="Compress each shard.")] = False,
    progress: Annotated[
        bool | None, Option(help="Show a progress bar. By default, only on a terminal.")
    ] = None,
) -> None:
    """Find the predicates of Chinese text, and their roles.

    The exit status is 3 if the run finished but some records were bad.
    """
    from ..files.inputs import STDIN, Inputs, expand
    from ..files.items import item_from_fields
    from ..files.output import check_output
    from ..files.results import DOCBIN, format_of
    from ..jobs.chunk import Job
    from ..jobs.cluster import on_dask
    from ..jobs.run import Report, csv_fields, write_shards, write_whole
    from ..jobs.runners import in_process, in_workers
    from ..jobs.shards import open_shards

    output = None if output == STDIN else output
    on_screen = output is None and sys.stdout.isatty()
    if form is None and output and not shard_size:
        name = format_of(output)
    else:
        name = form or ("table" if on_screen or (text and not output) else "jsonl")
    for wrong, message in (
        (text and files, "Give files or --text, not both."),
        (text and given_predicates, "--given-predicates needs a JSON Lines or DocBin file."),
        (not (text or files) and sys.stdin.isatty(), "Give files, --text, or - to type lines."),
        (shard_size and not output, "--shard-size needs --output, a folder."),
        (zipped and not shard_size, "--gzip is for shards. For one file, end its name in .gz."),
        (scheduler and workers > 1, "Give --workers or --scheduler, not both."),
        (on_screen and name == DOCBIN, "A DocBin cannot be shown. Give --output."),
    ):
        if wrong:
            raise DcptError(message)

    named = files or ([] if text else [STDIN])
    paths = expand(named, layout, lambda message: print(f"Note: {message}", file=sys.stderr))
    # The shell may have redirected either standard stream to a file.
    target = output or Path("/dev/stdout")
    if output or target.is_file():
        sources = (Path("/dev/stdin") if path == STDIN else path for path in {*named, *paths})
        check_output(target, [path for path in sources if path.is_file() or path.is_dir()])
    inputs = Inputs(paths, layout, column, encoding, given_predicates)
    inputs.check()
    job = Job(model if scheduler else str(locate(model)), name, _kinds(kinds or []), keep_parse)

    with ExitStack() as stack:
        # As an exception, so that temporary files and workers are cleared away.
        earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, earlier)
        if progress is None:
            progress = sys.stderr.isatty() and not on_screen and not text
        report = Report(inputs, progress)
        stack.callback(report.bar.close)
        items = inputs.read(report.note, report.bar.update)
        if text:
            items = (item_from_fields("--text", n, {"": t}, "") for n, t in enumerate(text, 1))
        if name == "csv":
            fields, items = csv_fields(inputs, items)
            job = replace(job, fields=fields)
        if scheduler:
            running = on_dask(job, scheduler)
        else:
            running = in_workers(job, workers) if workers > 1 else in_process(job)
        if output and shard_size:
            shards = stack.enter_context(open_shards(output, shard_size, zipped, job, inputs))
            write_shards(job, stack.enter_context(running), items, shards, report)
        else:
            try:
                write_whole(job, stack.enter_context(running), items, inputs.piped, output, report)
            except BrokenPipeError:
                # The reader has all it wants. Python would fail again on flushing at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if report.bad:
        print(f"Bad records, which have no frames: {report.bad:,}", file=sys.stderr)
        raise Exit(BAD_RECORDS)
