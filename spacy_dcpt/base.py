"""The base pipeline: an installed one, a folder, or a copy fetched once into the user's cache."""

import os
import sys
import tempfile
from pathlib import Path

import spacy
from spacy.language import Language

from .errors import DcptError

DEFAULT_BASE = "zh_core_web_md"
CACHE_VARIABLE = "SPACY_DCPT_CACHE"
_FETCHABLE = (DEFAULT_BASE, "zh_core_web_sm")
_VERSION = "3.8.0"


def _cache() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("spacy-dcpt"))


def _download(name: str, folder: Path) -> None:
    """Unpack conda-forge's package of the pipeline in `folder`, checking its SHA-256."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        gateway = Gateway(cache_dir=folder / "index")
        wanted = [f"spacy-model-{name}=={_VERSION}"]
        (found,) = await gateway.query(["conda-forge"], ["noarch"], wanted, recursive=False)
        newest = max(found, key=lambda record: record.build_number)
        await download_and_extract(
            Client.default_client(), newest.url, folder / "package", newest.sha256
        )

    # In a thread, because a notebook's own event loop is already running in this one.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, fetch()).result()


def _fetch(name: str, target: Path) -> None:
    import shutil

    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "lock"):
        if target.exists():
            return
        for left_by_a_kill in target.parent.glob("partial-*"):
            shutil.rmtree(left_by_a_kill)
        print(f"Fetching {name} from conda-forge into {target}, once.", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix="partial-", dir=target.parent) as partial:
            _download(name, Path(partial))
            (unpacked,) = Path(partial).glob(f"**/{name}/{target.name}")
            unpacked.rename(target)


def locate(name: str | Path) -> str | Path:
    """What to hand to `spacy.load` for a pipeline's name or path, fetching it if need be."""
    if Path(name, "config.cfg").exists():
        return Path(name)
    if isinstance(name, str) and name and spacy.util.is_package(name):
        return name
    if name not in _FETCHABLE:
        raise DcptError(
            f"{str(name)!r} is neither an installed pipeline nor a folder that holds one. "
            f"Only {' and '.join(_FETCHABLE)} are fetched by name."
        )
    target = _cache() / f"{name}-{_VERSION}"
    if not target.exists():
        try:
            _fetch(str(name), target)
        # rattler's errors share no narrower class.
        except Exception as error:
            raise DcptError(
                f"{name} is not installed, and fetching it into {target.parent} failed "
                f"({' '.join(str(error).split())}). Install it with `python -m spacy download "
                f"{name}` or `conda install -c conda-forge spacy-model-{name}`, or pass the path "
                "of a copy."
            ) from error
    return target


def load_base(name: str | Path = DEFAULT_BASE) -> Language:
    """The pipeline without `ner`, which no role needs and which takes nearly half its time."""
    return spacy.load(locate(name), exclude=["ner"])
