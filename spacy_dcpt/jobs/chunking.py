"""Grouping records into chunks."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from queue import Empty, Queue
from threading import Thread
from time import monotonic

from ..files.items import Item
from .chunk import Chunk
from .pieces import LONGEST_PIECE

CHUNK_RECORDS = 256
_PAUSE_SECONDS = 0.1


def with_pauses(items: Iterable[Item]) -> Iterator[Item | None]:
    """The records of a pipe, and None whenever it has run dry for now."""
    queue: Queue[Item | BaseException] = Queue(CHUNK_RECORDS)

    def read() -> None:
        try:
            for item in items:
                queue.put(item)
            queue.put(StopIteration())
        except BaseException as error:
            queue.put(error)

    Thread(target=read, daemon=True).start()
    waited = 0.0
    for number in count():
        # Waits add up over a chunk, or a steady trickle would be held until the chunk was full.
        waited, began = waited if number % CHUNK_RECORDS else 0, monotonic()
        try:
            entry = queue.get(timeout=max(_PAUSE_SECONDS - waited, 0))
            waited += monotonic() - began
        except Empty:
            yield None
            entry, waited = queue.get(), 0
        if isinstance(entry, StopIteration):
            return
        if isinstance(entry, BaseException):
            raise entry
        yield entry


def chunks(
    items: Iterable[Item | None], shard_size: int | None = None, finished: Collection[int] = ()
) -> Iterator[Chunk | None]:
    """Chunks that each lie in one unfinished shard, and None after each pause in the input."""
    held: list[Item] = []
    seen = size = 0
    for item in items:
        if item:
            seen += 1
            if shard_size and (seen - 1) // shard_size in finished:
                continue
            held.append(item)
            size += len(item.text)
        full = len(held) == CHUNK_RECORDS or size >= LONGEST_PIECE
        if held and (full or item is None or (shard_size and seen % shard_size == 0)):
            yield Chunk(seen - len(held), held)
            held, size = [], 0
        if item is None:
            yield None
    if held:
        yield Chunk(seen - len(held), held)
