"""Measures the service: its cost for one client, its memory, a killed worker, a flood, and fuzzing.

    python benchmarks/service.py ../shared --index wiki.index

The clients share the machine with the service. Memory is read from /proc, so this needs Linux.
"""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np
import requests

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.service import PATIENCE, Service, eventually

from crosscheck.rows import read_rows

SEED = 0
CLIENTS = 50
FIELDS = ("claim", "page", "context", "replaces")
Figures = Iterator[tuple[str, str]]


def different_claims(shared: Path, count: int) -> list[dict]:
    rows = {}
    for name in ("fever.jsonl", "edits.jsonl"):
        for _, row in read_rows(shared / "data" / name):
            rows[row["claim"]] = {key: row.get(key) for key in FIELDS}
    return random.Random(SEED).sample(list(rows.values()), min(count, len(rows)))


def new_session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False
    return session


def timed(session: requests.Session, url: str, row: dict | None = None) -> tuple[requests.Response, float]:
    start = time.perf_counter()
    response = session.request("POST" if row else "GET", url, json=row, timeout=PATIENCE)
    return response, time.perf_counter() - start


def megabytes(service: Service, name: str) -> int:
    lines = Path(f"/proc/{service.workers[-1]}/status").read_text().splitlines()
    return next(round(int(line.split()[1]) * 1024 / 1e6) for line in lines if line.startswith(f"{name}:"))


def milliseconds(seconds: list[float], *percentiles: int) -> str:
    return " / ".join(f"{np.percentile(seconds, each) * 1000:,.1f}" for each in percentiles) + " ms"


def one_client(service: Service, rows: list[dict], latencies: list[float]) -> Figures:
    """Fills `latencies`, a row at a time."""
    session, own, memory = new_session(), [], {}
    marks = [max(1, len(rows) * tenths // 10) for tenths in (1, 5, 10)]
    for done, row in enumerate(rows, 1):
        response, seconds = timed(session, f"{service.url}/v1/check", row)
        response.raise_for_status()
        latencies.append(seconds)
        own.append(sum(response.json()["timings"].values()))
        if done in marks:
            memory[done] = {name: megabytes(service, name) for name in ("VmRSS", "RssAnon")}
    yield "One client: claims a second", f"{len(rows) / sum(latencies):.1f}"
    yield "One client: the check's own time, p50 / p95", milliseconds(own, 50, 95)
    yield "One client: what HTTP adds, p50 / p95", milliseconds(list(np.subtract(latencies, own)), 50, 95)
    after = " / ".join(f"{mark:,}" for mark in marks)
    for name, label in (("VmRSS", "Resident memory"), ("RssAnon", "The same without mapped files")):
        yield (
            f"{label}, after {after} claims",
            " / ".join(f"{memory[mark][name]:,}" for mark in marks) + " MB",
        )


def killed_worker(service: Service, row: dict) -> Figures:
    victim, start = service.workers[-1], time.perf_counter()
    os.kill(victim, signal.SIGKILL)
    eventually(lambda: not Path(f"/proc/{victim}").exists())
    service.post("/v1/check", **row).raise_for_status()
    yield "From killing the only worker to the next answered check", f"{time.perf_counter() - start:.1f} s"


def flood(service: Service, rows: list[dict], alone: list[float], seconds: float) -> Figures:
    """The clients ignore Retry-After, which is the worst case. They send the claims that one client sent."""
    numbers, over = iter(range(len(rows))), threading.Event()
    answers: list[tuple[int, int, float]] = []
    health: list[float] = []

    def client() -> None:
        session = new_session()
        for number in numbers:
            status = 503
            while status == 503 and not over.is_set():
                response, took = timed(session, f"{service.url}/v1/check", rows[number])
                status = response.status_code
                answers.append((number, status, took))
            if over.is_set():
                return

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client) for _ in range(CLIENTS)]
        try:
            while time.perf_counter() - start < seconds and not all(each.done() for each in clients):
                response, took = timed(new_session(), f"{service.url}/healthz")
                response.raise_for_status()
                health.append(took)
                time.sleep(0.2)
        finally:
            over.set()
    elapsed = time.perf_counter() - start
    statuses = Counter(status for _, status, _ in answers)
    statuses.update(type(each.exception()).__name__ for each in clients if each.exception())
    share = sum(alone[number] for number, status, _ in answers if status == 200) / elapsed
    name = f"{CLIENTS} clients for {elapsed:.0f} s"
    yield f"{name}: answers", ", ".join(f"{count:,} × {status}" for status, count in statuses.most_common())
    yield f"{name}: claims a second", f"{statuses[200] / elapsed:.1f}, {share:.0%} of one client's"
    for wanted in (200, 503):
        if times := [took for _, status, took in answers if status == wanted]:
            yield f"{name}: time to a {wanted}, p50 / most", milliseconds(times, 50, 100)
    yield f"{name}: time to `/healthz`, p50 / most", milliseconds(health, 50, 100)
    yield f"{name}: most resident memory", f"{megabytes(service, 'VmHWM'):,} MB"


def fuzzing(service: Service, examples: int) -> Figures:
    def counts() -> np.ndarray:
        name = "crosscheck_requests_total"
        return np.array(
            [
                service.metric(name) - service.metric(name, route="/metrics"),
                service.metric(name, status="500"),
            ]
        )

    before = counts()
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
    command += ["--checks=not_a_server_error", f"--max-examples={examples}", f"--seed={SEED}"]
    done = subprocess.run(command, cwd=service.folder, capture_output=True, text=True)
    if done.returncode:
        click.echo(done.stdout + done.stderr, err=True)
    sent, failed = counts() - before
    yield "schemathesis", f"{sent:,.0f} requests, {failed:.0f} × 500, exit status {done.returncode}"


def stopping(service: Service, rows: list[dict]) -> Figures:
    with ThreadPoolExecutor(len(rows)) as pool:
        sent = [pool.submit(service.post, "/v1/check", **row) for row in rows]
        eventually(
            lambda: service.metric("crosscheck_queue_depth") + sum(each.done() for each in sent) >= len(rows)
        )
        start = time.perf_counter()
        service.process.terminate()
        service.process.wait()
        took = time.perf_counter() - start
    answered = sum(not each.exception() and each.result().ok for each in sent)
    yield f"SIGTERM with {len(rows)} claims sent", f"{answered} answered, stopped in {took:.1f} s"


@click.command()
@click.argument("shared", type=click.Path(exists=True, path_type=Path))
@click.option("--index", required=True, type=click.Path(exists=True), help="An index of the corpus.")
@click.option("--claims", default=2000, show_default=True, help="Different claims from one client.")
@click.option("--seconds", default=60, show_default=True, help="How long the flood lasts.")
@click.option("--examples", default=25, show_default=True, help="Generated requests for each route.")
def main(shared: Path, index: str, claims: int, seconds: int, examples: int) -> None:
    rows = different_claims(shared, claims + 17)
    spare, last, rows = rows[0], rows[1:17], rows[17:]
    alone: list[float] = []
    click.echo("| Measure | Result |\n|---|---|")
    with Service("--index", index) as service:
        for figures in (
            one_client(service, rows, alone),
            killed_worker(service, spare),  # which also empties the cache for the flood
            flood(service, rows, alone, seconds),
            fuzzing(service, examples),
            stopping(service, last),
        ):
            for measure, result in figures:
                click.echo(f"| {measure} | {result} |")


if __name__ == "__main__":
    main()
