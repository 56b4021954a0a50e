"""One function on many items, in several processes, with the results in order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, TypeVar

from crosscheck.errors import CrosscheckError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_function: Callable[[Any], Any]  # set in each worker


@contextmanager
def mapping(
    function: Callable[[_Item], _Result], processes: int, *, ahead: int, start: Literal["fork", "spawn"]
) -> Iterator[Callable[[Iterable[_Item]], Iterator[_Result]]]:
    """Gives a `map` that takes at most `ahead` items a process before their results are used."""
    if processes == 1:
        yield partial(map, function)
        return
    with submitting(function, processes, start=start) as submit:
        yield partial(_in_order, submit, ahead * processes)


@contextmanager
def submitting(
    function: Callable[[_Item], _Result], processes: int, *, start: Literal["fork", "spawn"]
) -> Iterator[Callable[[_Item], Future[_Result]]]:
    """Forked workers share this process's memory but not its threads, so they start on entering the block."""
    gc.freeze()  # or each worker's collector would go through, and so copy, all that it shares
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context(start), _set_up, (function,))
    try:
        pool.submit(int)
        yield lambda item: pool.submit(_call, item)
    except BrokenExecutor as error:
        raise CrosscheckError(
            "A worker process died, perhaps for lack of memory. Try again with fewer --threads."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()


def _in_order(submit: Callable[[Any], Future[Any]], most: int, items: Iterable[Any]) -> Iterator[Any]:
    # The pool's own map would take all the items at once.
    pending: deque[Future[Any]] = deque()
    for item in items:
        pending.append(submit(item))
        while pending and (len(pending) >= most or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _set_up(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends the pool
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # by which a pool that has lost one worker ends the rest
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _call(item: Any) -> Any:
    return _function(item)


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
