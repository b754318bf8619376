"""A Dask cluster as an executor. Its scheduler gives a lost worker's batches to the others."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from typing import Any, Final

import distributed

import burgernight
from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.lab.batches import Batch, BatchJob
from burgernight.lab.waiting import Wait, waits_here

_CONNECT_SECONDS: Final = 10
_RECOUNT_SECONDS: Final = 2
_LOST: Final = "The connection to the Dask scheduler was lost."


class _Client(distributed.Client):
    def start(self, **options: Any) -> None:
        """Dask leaves a client that cannot connect to the garbage collector, where closing it can deadlock."""
        client: Any = super()
        try:
            client.start(**options)
        except BaseException:
            client.close(timeout=_CONNECT_SECONDS)
            raise


@contextmanager
def connect(address: str, tell: Callable[[str], None]) -> Iterator["Cluster"]:
    # Dask would start a cluster of its own for an empty address.
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://HOST:8786.")
    # Each failure is reported once, by this module.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    dask: Any = _Client
    try:
        client = dask(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise BadInput(f"Cannot reach a Dask scheduler at {quote(address)}: {error}") from None
    try:
        yield Cluster(client, tell)
    finally:
        client.close(timeout=_CONNECT_SECONDS)


class Cluster:
    batch_seconds = 0.5

    def __init__(self, client: Any, tell: Callable[[str], None]) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._tell = tell
        self._submitted: dict[Future[Batch], tuple[BatchJob, range]] = {}
        self._threads = -1
        self._counted = -float("inf")

    def capacity(self) -> int:
        """Workers may come and go while games are played."""
        if self._client.status != "running":
            raise BadInput(_LOST)
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with _reporting_failures():
                threads = sum(self._client.nthreads().values())
            if threads == 0 != self._threads:
                self._tell("The cluster has no workers. Waiting for one; Ctrl-C stops.")
            self._threads, self._counted = threads, time.monotonic()
        return 2 * max(1, self._threads)

    def submit(self, job: BatchJob, numbers: range) -> "Future[Batch]":
        with _reporting_failures():
            future: Future[Batch] = self._executor.submit(_play, burgernight.__version__, job, numbers)
        self._submitted[future] = job, numbers
        return future

    def result(self, future: "Future[Batch]") -> Batch:
        job, numbers = self._submitted.pop(future)
        try:
            with _reporting_failures():
                return future.result()
        except TypeError:
            # Dask's executor mistakes a batch for an error if its worker is lost just as the batch arrives.
            return job(numbers)

    def waits(self) -> list[Wait]:
        """None, unless all workers answer at once."""
        answers: dict[str, list[Wait]] = {}

        def ask() -> None:
            with suppress(OSError, CancelledError):
                answers.update(self._client.run(waits_here, on_error="ignore"))

        # `run` has no time limit, and a bot can hold its whole worker.
        asking = threading.Thread(target=ask, daemon=True)
        asking.start()
        asking.join(_RECOUNT_SECONDS)
        return [wait for answer in answers.values() for wait in answer]


def _play(release: str, job: BatchJob, numbers: range) -> Batch:
    if release != burgernight.__version__:
        raise BadInput(f"A worker has Burger Night {burgernight.__version__}, but this is {release}. They must match.")
    return job(numbers)


@contextmanager
def _reporting_failures() -> Iterator[None]:
    try:
        yield
    except distributed.KilledWorker:
        raise BadInput("The same games ended several of the cluster's workers. See the workers' logs.") from None
    except (CancelledError, OSError):
        raise BadInput(_LOST) from None
    except (ImportError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and "deserialization" not in str(error):
            raise
        raise BadInput("The cluster's scheduler and workers each need this release of Burger Night.") from None
