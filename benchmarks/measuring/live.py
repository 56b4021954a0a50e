"""Checks against a real MediaWiki on loopback, with nothing cached."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from live_source import prepare
from support.mediawiki import MediaWiki

from crosscheck.batch import ClaimFields
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.runtime import load_model
from crosscheck.inference.tagger import OnnxTagger
from crosscheck.sources.live import LiveWiki
from crosscheck.wiki.api import ActionApi
from crosscheck.wiki.client import Wiki
from crosscheck.wikitext import Dialect
from measuring.bench import Bench, Measure, all_rows, models_folder, share
from measuring.report import Figure

CLAIMS, ARTICLES = 200, 1000  # live_source.py's defaults, so that one imported wiki serves both


class CountingApi(ActionApi):
    requests = 0
    waited = 0.0

    def _exchange(self, parameters: Mapping[str, Any]) -> Any:
        started = time.perf_counter()
        reply = super()._exchange(parameters)
        self.requests += 1
        self.waited += time.perf_counter() - started
        return reply


def live(bench: Bench, count: int) -> Measure:
    folder = prepare(bench.shared, bench.work, CLAIMS, ARTICLES)
    api = CountingApi(bench.servers.enter_context(MediaWiki(folder / "wiki")).api_url)
    tagger = OnnxTagger(load_model(models_folder(), "tagger", usable_cpus()))
    checker = replace(bench.checker, source=LiveWiki(Wiki(api, Dialect()), tagger, cache_bytes=0))
    checker.check("The first check also asks how the wiki is set up.")

    def measure(turn: int, baseline: float) -> Iterator[Figure]:
        for name, file in (("FEVER claims", "fever.jsonl"), ("edits", "edits.jsonl")):
            rows = share(all_rows(folder / file), turn, count)
            api.requests, api.waited, started = 0, 0.0, time.perf_counter()
            for row in rows:
                checker.check(ClaimFields.model_validate(row).to_claim())
            busy = (time.perf_counter() - started - api.waited) / count
            yield Figure(f"Live source, {name}: requests a claim", api.requests / count, "")
            yield Figure(f"Live source, {name}: against the baseline", baseline / busy, "×")
            yield Figure(f"Live source, {name}: a claim, waiting aside", 1000 * busy, "ms")

    return measure
