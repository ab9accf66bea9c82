"""Running chunks in this process or in workers, with results in the input's order."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import NamedTuple

from ..errors import DcptError
from .chunk import Chunk, Job, Result, run_chunk


class Runner(NamedTuple):
    submit: Callable[[Chunk], Callable[[], Result]]  # gives a function that waits for the result
    ahead: Callable[[], int]  # how many chunks to have under way

    def results(self, chunks: Iterable[Chunk | None]) -> Iterator[Result]:
        """At a None, which is a pause in the input, all that is under way is given first."""
        pending: deque[Callable[[], Result]] = deque()
        for chunk in chunks:
            if chunk:
                pending.append(self.submit(chunk))
            while len(pending) > (self.ahead() if chunk else 0):
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()


@contextmanager
def in_process(job: Job) -> Iterator[Runner]:
    yield Runner(lambda chunk: partial(run_chunk, job, chunk), lambda: 0)


def _serve(job: Job, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipe closes when the parent ends, however it ends.
    with suppress(EOFError, ConnectionError):
        while True:
            chunk = parent.recv()
            try:
                result: Result | DcptError = run_chunk(job, chunk)
            except (DcptError, OSError) as error:
                result = DcptError(str(error))
            parent.send(result)


@contextmanager
def in_workers(job: Job, count: int) -> Iterator[Runner]:
    """Each worker has a pipe of its own, so that either end sees the other's death.

    The standard pools share one, and wait for ever on a worker that is killed while it writes.
    """
    context = multiprocessing.get_context("spawn")
    idle: SimpleQueue[Connection] = SimpleQueue()
    processes = []

    def ask(chunk: Chunk) -> Result:
        worker = idle.get()
        try:
            worker.send(chunk)
            result: Result | DcptError = worker.recv()
        except (EOFError, OSError):
            first = chunk.items[0]
            raise DcptError(
                f"A worker died on the records from {first.source}:{first.line}. If memory ran "
                "out, use fewer --workers. With --shard-size, the same command resumes."
            ) from None
        finally:
            idle.put(worker)
        if isinstance(result, DcptError):
            raise result
        return result

    threads = ThreadPoolExecutor(count)
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(job, theirs), daemon=True)
                process.start()
            processes.append(process)
            idle.put(ours)
        yield Runner(lambda chunk: threads.submit(ask, chunk).result, lambda: 4 * count)
    finally:
        for process in processes:
            process.kill()
            process.join()
        threads.shutdown(cancel_futures=True)
