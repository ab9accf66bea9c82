"""The command as real processes: pipes, workers, Dask and kills."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from subprocess import PIPE

import psutil
import pytest

from spacy_dcpt.errors import DcptError
from spacy_dcpt.jobs import cluster as dask_runner
from spacy_dcpt.jobs.chunk import Chunk, Job

EASY, COUNT = "工人更换了水管。", 1500


@pytest.fixture
def start(tmp_path):
    lines = (json.dumps({"id": n, "text": EASY}) + "\n" for n in range(COUNT))
    (tmp_path / "a.jsonl").write_text("".join(lines))

    @contextmanager
    def start(line):
        command = [sys.executable, "-m", "spacy_dcpt", "label", *line.split()]
        with subprocess.Popen(command, cwd=tmp_path, stdin=PIPE, stdout=PIPE, stderr=PIPE) as run:
            try:
                yield run
            finally:
                run.kill()

    return start


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def workers_of(run):
    return [p for p in psutil.Process(run.pid).children() if "spawn_main" in " ".join(p.cmdline())]


def assert_complete(folder):
    parts = sorted(folder.glob("part-*"))
    records = [json.loads(line) for part in parts for line in part.read_bytes().splitlines()]
    assert [record["id"] for record in records] == list(range(COUNT))
    assert all(record["frames"] for record in records)
    assert not list(folder.glob(".*part-*"))


def test_lines_stream_and_a_broken_pipe_ends_quietly(start):
    with start("") as run:
        for text in ("ok", EASY, ""):
            run.stdin.write(f"{text}\n".encode())
            run.stdin.flush()
            assert json.loads(run.stdout.readline())["text"] == text
        run.stdout.close()
        run.stdin.write(b"more\n")
        run.stdin.flush()
        assert (run.wait(60), run.stderr.read()) == (0, b"")


def test_killing_a_worker_and_then_the_command_loses_nothing(start, tmp_path):
    line, out = "a.jsonl -o out --shard-size 20", tmp_path / "out"
    with start(f"{line} --workers 2") as run:
        wait_until((out / "part-000001.jsonl").exists)
        workers_of(run)[0].kill()
        assert run.wait(60) == 1 and b"A worker died" in run.stderr.read()
    done = len(list(out.glob("part-*")))
    with start(f"{line} --workers 2") as run:
        wait_until((out / f"part-{done + 1:06d}.jsonl").exists)
        workers = workers_of(run)
        run.kill()
        # The workers share this pipe, so it closes only when they have ended too.
        run.communicate(timeout=60)
        assert len(workers) == 2 and len(list(out.glob("part-*"))) < COUNT / 20
    with start(line) as run:
        assert run.wait(180) == 0
    assert_complete(out)


def test_a_workers_error_reaches_the_user(start, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "config.cfg").touch()
    with start("a.jsonl --model model --workers 2 -o out.jsonl") as run:
        assert run.wait(120) == 1
        assert b"meta.json" in run.stderr.read()
    assert not list(tmp_path.glob("*out*"))


def local_cluster(workers, folder):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(folder)}
    settings["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **settings)


def test_dask_without_workers_or_without_its_scheduler_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(dask_runner, "PATIENCE_SECONDS", 0.5)
    cluster = local_cluster(0, tmp_path)
    with cluster, dask_runner.on_dask(Job("", "jsonl"), cluster.scheduler_address) as runner:
        wait = runner.submit(Chunk(0, []))
        with pytest.raises(DcptError, match="has no workers"):
            wait()
        cluster.close()
        with pytest.raises(DcptError, match="failed"):
            wait()


def test_dask_survives_a_killed_worker(start, tmp_path):
    with (
        local_cluster(2, tmp_path) as cluster,
        start(f"a.jsonl -o out --shard-size 20 --scheduler {cluster.scheduler_address}") as run,
    ):
        wait_until((tmp_path / "out" / "part-000010.jsonl").exists)
        psutil.Process(cluster.workers[0].pid).kill()
        assert len(list((tmp_path / "out").glob("part-*"))) < COUNT / 20
        assert run.wait(180) == 0
    assert_complete(tmp_path / "out")
