"""Running chunks on a Dask cluster. Only this process reads the input and writes the output."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..errors import DcptError
from .chunk import Chunk, Job, Result, run_chunk
from .runners import Runner

# How long a cluster may be without workers.
PATIENCE_SECONDS = 120


@contextmanager
def on_dask(job: Job, address: str) -> Iterator[Runner]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise DcptError('--scheduler needs Dask: pip install "spacy-dcpt[dask]".') from None

    def wait(future: Any) -> Result:
        while True:
            try:
                result: Result = future.result(timeout=PATIENCE_SECONDS)
                return result
            except (KilledWorker, CancelledError, ImportError) as error:
                raise DcptError(
                    f"The cluster at {address} failed: {error}. Each worker needs spacy-dcpt and "
                    "about 2 GB of memory. With --shard-size, the same command resumes."
                ) from None
            except TimeoutError:
                if not client.nthreads():
                    raise DcptError(
                        f"The cluster at {address} has no workers. Start some with `dask worker`."
                    ) from None

    def submit(chunk: Chunk) -> "partial[Result]":
        # As a partial, the records are opaque to Dask, which looks for tasks in plain arguments.
        task = partial(run_chunk, job, chunk)
        return partial(wait, client.submit(task, pure=False, priority=-chunk.start))

    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DcptError(f"No Dask scheduler answers at {address} ({error}).") from None
    with client:
        yield Runner(submit, lambda: 4 * max(len(client.nthreads()), 1))
