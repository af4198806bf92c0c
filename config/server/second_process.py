"""A child process that draws pages on another core, for as long as it is being used.

It is the same Django site on the same database, as any further web process would be. Requests and
answers are pickled over its standard input and output, one at a time.
"""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import resolve

from config.operations.children import start_module
from config.server.gateway import Message, respond

logger = logging.getLogger(__name__)

# It then ends, and gives back its memory. One that has failed is not started again any sooner.
IDLE_SECONDS = 60
READY = b"\n"


class SecondProcess:
    def __init__(self) -> None:
        self._lock, self._used = threading.Lock(), threading.Event()
        self._keeper = threading.Thread()
        self._pipes: tuple[IO[bytes], IO[bytes]] | None = None

    def ask(self, environ: dict[str, Any]) -> list[Message] | None:
        """For a request with no body. None while the process starts, or if it has failed."""
        with self._lock:
            if not self._keeper.is_alive():
                self._keeper = threading.Thread(target=self._keep, name="second", daemon=True)
                self._keeper.start()
            if self._pipes is None:
                return None
            self._used.set()
            requests, answers = self._pipes
            try:
                _send({k: v for k, v in environ.items() if isinstance(v, str)}, requests)
                return list(pickle.load(answers))
            except (EOFError, OSError, pickle.UnpicklingError):
                logger.warning("The second process stopped, so this one draws its pages.")
                self._pipes = None
                return None

    def _keep(self) -> None:
        # `serve --host` changes the addresses, and a board shows one of them.
        child = start_module(__name__, *settings.NETWORK_ADDRESSES, stdout=subprocess.PIPE)
        with suppress(BrokenPipeError), child:
            assert child.stdin and child.stdout
            if child.stdout.read(len(READY)) == READY:
                self._pipes = child.stdin, child.stdout
            while self._used.wait(IDLE_SECONDS):
                self._used.clear()
            with self._lock:
                self._pipes = None


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _requests() -> Iterator[dict[str, Any]]:
    """Until the pipe closes, as it does when the server ends, even by `kill -9`."""
    with suppress(EOFError):
        while True:
            yield pickle.load(sys.stdin.buffer) | {"wsgi.input": BytesIO()}


def main() -> None:
    handler = get_wsgi_application()
    settings.NETWORK_ADDRESSES = sys.argv[1:]
    # This imports every view, which the first request would otherwise wait for.
    resolve("/")
    answers = sys.stdout.buffer
    with suppress(BrokenPipeError):
        answers.write(READY)
        answers.flush()
        for environ in _requests():
            _send([each for batch in respond(handler, environ) for each in batch], answers)


if __name__ == "__main__":
    main()
