"""Keeps Celery's worker and beat running for as long as the web server does."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from config.operations import worker
from config.operations.beat import beat_until
from config.operations.broker import prepare_broker
from config.operations.children import start_module

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
# A worker that cannot live, as on a full disk, must not use up the processor by starting.
LONGEST_REST_SECONDS = 15


@contextmanager
def worker_and_beat() -> Iterator[None]:
    """The worker is a child process. The beat only sends messages, so a thread is enough."""
    prepare_broker()
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep_worker, args=[stopping], name="keeper", daemon=True)
    keeper.start()
    threading.Thread(target=beat_until, args=[stopping], name="beat", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep_worker(stopping: threading.Event) -> None:
    rest = 0.0
    while not stopping.wait(rest):
        started = time.monotonic()
        try:
            prepare_broker()
            _run_worker(stopping)
        except Exception as error:
            logger.warning("The worker could not be started: %s", error)
        if not stopping.is_set():
            logger.warning("The worker stopped, and is being started again.")
        lasted = time.monotonic() - started > LONGEST_REST_SECONDS
        rest = 0 if lasted else min(2 * rest + LOOK_SECONDS, LONGEST_REST_SECONDS)


def _run_worker(stopping: threading.Event) -> None:
    with start_module(worker.__name__) as child:
        while child.poll() is None and not stopping.wait(LOOK_SECONDS):
            pass
        worker.kill_family(child.pid)
