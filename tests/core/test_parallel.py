"""Work in several processes."""

import itertools
import os

import pytest

from crosscheck.errors import CrosscheckError
from crosscheck.parallel import mapping


def test_results_keep_their_order_and_few_items_are_taken_ahead():
    items = itertools.count()
    with mapping(lambda n: (n * n, os.getpid()), 2, ahead=3, start="fork") as squares:
        results, processes = zip(*itertools.islice(squares(items), 20), strict=True)
    assert results == tuple(n * n for n in range(20))
    assert os.getpid() not in processes
    assert next(items) <= 20 + 2 * 3


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(CrosscheckError, match="died"), mapping(os._exit, 2, ahead=1, start="fork") as ends:
        list(ends([1]))
