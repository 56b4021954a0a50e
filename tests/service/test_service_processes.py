"""Starting, saturation, killed workers and stopping. A wiki that is held makes checks last at will."""

import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from support.service import COMMAND, PATIENCE, Service, error_of, eventually

DEPTH = "crosscheck_queue_depth"


@pytest.fixture
def clients(relay):
    with ThreadPoolExecutor(8) as pool:
        yield pool
        relay.open.set()


def hold(service, relay, clients, *texts):
    """Requests that stay in the queue until the relay opens."""
    relay.open.clear()
    depth = service.metric(DEPTH) + sum(text.count(".") for text in texts)
    waiting = [clients.submit(service.post, "/v1/check-text", text=text) for text in texts]
    eventually(lambda: service.metric(DEPTH) == depth)
    return waiting


def pause(worker):
    os.kill(worker, signal.SIGSTOP)
    eventually(lambda: "State:\tT" in Path(f"/proc/{worker}/status").read_text())


def test_a_full_queue_refuses_checks_and_nothing_else(live, relay, clients):
    cached = live.get("/v1/check", claim="Tellby is a city.").json()
    waiting = hold(
        live, relay, clients, "Dunmere is a town.", "Corrin is a town. It has a forge.", "Elk roam."
    )
    refused = live.get("/v1/check", claim="Skerrow is an island.")
    assert error_of(refused) == (503, "busy")
    assert refused.headers["Access-Control-Expose-Headers"] == "Retry-After"
    assert error_of(live.post("/get-nli-prediction/", claim="A b.", hypothesis="A b.")) == (503, "busy")
    assert error_of(live.get("/v1/check", claim=" ")) == (400, "empty_claim")
    assert live.get("/healthz").json() == {"status": "ok"}
    assert live.get("/").ok
    assert live.get("/v1/check", claim="Tellby is a city.").json() == cached
    assert not any(each.done() for each in waiting)

    relay.open.set()
    assert [len(each.result().json()["results"]) for each in waiting] == [1, 2, 1]
    assert live.metric(DEPTH) == 0
    assert live.get("/v1/check", claim="Skerrow is an island.").ok


def test_models_load_after_the_fork(live):
    def has_models(pid):
        return "onnxruntime" in Path(f"/proc/{pid}/maps").read_text()

    assert has_models(live.workers[0])
    assert not has_models(live.process.pid)


def test_two_workers_count_as_one_survive_a_kill_and_finish_on_sigterm(relay, clients):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    with Service("--wiki", relay.api_url, "--workers", 2, environment=environment) as service:
        eventually(lambda: len(service.workers) == 2)
        first, second = service.workers
        waiting = []
        # While one worker is stopped, the other must take the request.
        for stopped, text in ((first, "Dunmere is a town."), (second, "Corrin is a town. It has a forge.")):
            pause(stopped)
            assert service.get("/healthz").ok
            waiting += hold(service, relay, clients, text)
            os.kill(stopped, signal.SIGCONT)
        assert service.metric(DEPTH) == 3
        assert service.metric("crosscheck_requests_total", route="/healthz") == 2

        os.kill(first, signal.SIGKILL)
        with pytest.raises(requests.ConnectionError):
            waiting[1].result()
        eventually(lambda: service.metric(DEPTH) == 1)
        assert service.metric("crosscheck_requests_total", route="/healthz") == 2
        relay.open.set()
        assert waiting[0].result().ok
        eventually(lambda: len(service.workers) == 3)
        pause(second)
        (last,) = hold(service, relay, clients, "Skerrow is an island.")
        os.kill(second, signal.SIGCONT)

        service.process.terminate()
        eventually(lambda: not Path(f"/proc/{second}").exists())  # the idle one has obeyed
        assert not last.done()
        relay.open.set()
        assert last.result().json()["results"][0]["claim"] == "Skerrow is an island."
        assert service.process.wait(PATIENCE) == 0
        # onnxruntime's telemetry would have left a file here too.
        assert [path.name for path in service.folder.iterdir()] == ["log"]


def failure(*arguments, **variables):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, timeout=PATIENCE
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr.splitlines()[-1]


@pytest.mark.parametrize("variable", ["TOOL_DATA_DIR", "TOOL_TOOLSDB_USER", "TOOL_REDIS_URI"])
def test_toolforge_never_gets_the_sample_wiki(variable):
    status, message = failure(CROSSCHECK_WIKI="", **{variable: "set"})
    assert status == 1
    assert "CROSSCHECK_WIKI" in message


def test_a_failure_to_start_ends_in_one_line(tmp_path, index):
    status, message = failure("--index", index, "--models", tmp_path, "--workers", 2)
    assert (status, message.partition(" in ")[0]) == (1, "Error: There are no models")
    status, message = failure("--index", tmp_path)
    assert (status, message.partition(" at ")[0]) == (1, "Error: There is no index")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, message = failure("--port", taken.getsockname()[1])
    assert (status, message.partition(",")[0]) == (1, "Error: Cannot listen on 127.0.0.1")
    assert failure("--queue", 0)[0] == 2
