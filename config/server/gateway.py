"""Runs Django's WSGI handler on a fixed pool of threads, for an ASGI server.

A thread is given a whole request and never waits for the browser, so a stalled Chromebook holds no
thread. With a2wsgi's own middleware it would.
"""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

Message = dict[str, Any]

BATCH_BYTES = 1024 * 1024


class Gateway:
    """With `behind`, a request starts once that gateway is idle, or after `patience` seconds.

    `elsewhere` is offered each request first, and gives its whole answer or None.
    """

    def __init__(
        self,
        handler: WSGIHandler,
        threads: int,
        name: str,
        behind: "Gateway | None" = None,
        patience: float = 0,
        elsewhere: Callable[[Any], list[Message] | None] | None = None,
    ) -> None:
        self.handler, self.behind, self.patience = handler, behind, patience
        self.elsewhere = elsewhere
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.idle, self._running = threading.Event(), 0
        self.idle.set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            environ = build_environ(scope, cast(Any, body))
            # Django reads no more than the declared length, and limits.py refuses a larger one.
            length = int(environ.get("CONTENT_LENGTH") or 0)
            if 0 < length <= settings.LARGEST_REQUEST and not await _read(receive, body):
                return
            batches, more = self._respond(environ), True
            while more:
                for message in await self._next(batches):
                    await send(message)
                more = message["more_body"]

    async def _next(self, batches: Iterator[list[Message]]) -> list[Message]:
        self._running += 1
        self.idle.clear()
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, next, batches)
        finally:
            self._running -= 1
            if not self._running:
                self.idle.set()

    def _respond(self, environ: Any) -> Iterator[list[Message]]:
        if self.elsewhere and (answer := self.elsewhere(environ)):
            yield answer
            return
        if self.behind:
            self.behind.idle.wait(self.patience)
        yield from respond(self.handler, environ)


def respond(handler: WSGIHandler, environ: Any) -> Iterator[list[Message]]:
    """One batch of messages, unless the response is a large file."""
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]

    response = handler(environ, cast(Any, start_response))
    batch, unsent = [start], bytearray()
    with closing(response):
        for chunk in cast(Iterable[bytes], response):
            if len(unsent) >= BATCH_BYTES:
                yield [*batch, _body(unsent, more=True)]
                batch, unsent = [], bytearray()
            unsent += chunk
    yield [*batch, _body(unsent, more=False)]


def _body(content: bytearray, *, more: bool) -> Message:
    return {"type": "http.response.body", "body": bytes(content), "more_body": more}


async def _read(receive: Any, body: IO[bytes]) -> bool:
    """False when the browser went away before it had sent everything."""
    while (message := await receive())["type"] == "http.request":
        body.write(message["body"])
        if not message["more_body"]:
            body.seek(0)
            return True
    return False
