"""A sweep through Celery, on a real Redis."""

import subprocess
import sys
import threading

import pytest
from fleet import run, swept
from support.servers import Redis, free_port

from crosscheck.errors import SettingsError
from crosscheck.sweep import broker
from crosscheck.sweep import run as stages

WORKER = [sys.executable, "-c", "from crosscheck.cli import main; main()", "sweep-worker", "--threads", "1"]


def test_workers_find_the_same_though_redis_loses_the_work(fleet, tmp_path, monkeypatch):
    alone, sent = swept(fleet), threading.Event()
    monkeypatch.setattr(stages, "BATCH_SIZE", 30)
    monkeypatch.setattr(broker, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(broker, "MAX_SENDS", 1000)
    with Redis(tmp_path / "redis") as redis, redis.admin() as admin:
        options, workers = ["--broker", redis.url, "--broker-secret", "ours"], []

        def lose_all_and_start_a_worker(*_message):
            if not sent.is_set():
                assert all(key.startswith(b"crosscheck-ours:") for key in admin.scan_iter())
                admin.flushall()
                workers.append(subprocess.Popen([*WORKER, *options]))
                sent.set()

        monkeypatch.setattr(broker.log, "warning", lose_all_and_start_a_worker)
        try:
            assert swept(fleet, *options, "--state", tmp_path / "new") == alone
            monkeypatch.setattr(broker, "method_digest", lambda _settings: "another")
            result = run("sweep", "--index", fleet, *options, "--state", tmp_path / "newer")
            assert (result.exit_code, "another release" in result.stderr) == (1, True)
        finally:
            for worker in workers:
                worker.terminate()
                assert worker.wait() == 0


def test_a_broker_that_is_down_is_an_error(fleet):
    result = run("sweep", "--index", fleet, "--broker", f"redis://127.0.0.1:{free_port()}/0")
    assert (result.exit_code, result.stdout, "Redis is unavailable" in result.stderr) == (1, "", True)


def test_a_redis_that_others_may_use_needs_a_secret(monkeypatch):
    monkeypatch.setattr(broker, "_LOOPBACK", ())
    with pytest.raises(SettingsError, match="--broker-secret"):
        broker.sweep_app("redis://127.0.0.1/0", "short")
    assert broker.sweep_app("redis://127.0.0.1/0", "x" * 20)
    assert broker.sweep_app("redis://:password@127.0.0.1/0", None)
