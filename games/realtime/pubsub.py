"""Tells this process's open streams that a match has a new version.

Messages only make things faster. The hub also reads the versions of the matches that it watches
once a second, which covers changes by the worker, and Redis being down.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections

from content.cards.editions import forget_rewritten
from games.models import Match
from games.realtime.poll_cache import poll_cache

logger = logging.getLogger(__name__)

# Servers of an earlier release use it too.
CHANNEL = "foremothers.nudges"
POLL_SECONDS = 1
MAX_UNPUBLISHED = 1000


@dataclass(eq=False)
class Watcher:
    claim: str = ""
    """The token of the browser's player, if it takes its table from the stream."""
    version: int = 0
    table: bytes | None = None
    """The event that holds its table at this version, where one was drawn."""
    dismissed: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def dismiss(self) -> None:
        self.dismissed = True
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._watchers: defaultdict[UUID, set[Watcher]] = defaultdict(set)
        self._unpublished: asyncio.Queue[str] = asyncio.Queue(MAX_UNPUBLISHED)

    def publish(self, match_id: UUID, version: int, tables: Mapping[str, bytes] = {}) -> None:
        """Safe from any thread, and never waits. Outside a web process it does nothing."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._spread, match_id, version, tables)

    @property
    def match_count(self) -> int:
        """How many matches have an open stream."""
        return len(self._watchers)

    def streaming_tokens(self, match_id: UUID) -> set[str]:
        """The tokens of the players whose streams carry their tables. Safe from any thread."""
        return {watcher.claim for watcher in self._watchers.get(match_id, set()).copy()}

    @contextmanager
    def watching(self, match_id: UUID, claim: str = "") -> Iterator[Watcher]:
        watcher = Watcher(claim)
        self._watchers[match_id].add(watcher)
        try:
            yield watcher
        finally:
            self._watchers[match_id].discard(watcher)
            if not self._watchers[match_id]:
                del self._watchers[match_id]

    def dismiss_watchers(self) -> None:
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.dismiss()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        # A thread of its own keeps polling to one database connection.
        thread = ThreadPoolExecutor(1, thread_name_prefix="versions")
        jobs = [partial(self._poll, thread)]
        if settings.REDIS_URL:
            # Redis's client takes 7 MB in each process that imports it.
            from games.realtime.relay import Relay

            relay = Relay(settings.REDIS_URL, CHANNEL)
            jobs += [partial(relay.send, self._unpublished), partial(relay.receive, self._hear)]
        tasks = [asyncio.create_task(_keep_running(job)) for job in jobs]
        try:
            yield
        finally:
            self._loop = None
            for task in tasks:
                task.cancel()
            thread.shutdown(wait=False)

    def _spread(self, match_id: UUID, version: int, tables: Mapping[str, bytes]) -> None:
        self._wake(match_id, version, tables)
        if settings.REDIS_URL:
            with suppress(asyncio.QueueFull):
                self._unpublished.put_nowait(f"{match_id} {version}")

    def _wake(self, match_id: UUID, version: int, tables: Mapping[str, bytes] = {}) -> None:
        poll_cache.drop_older(match_id, version)
        for watcher in self._watchers.get(match_id, ()):
            if version > watcher.version:
                watcher.version, watcher.table = version, tables.get(watcher.claim)
                watcher.woken.set()

    async def _poll(self, thread: ThreadPoolExecutor) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(POLL_SECONDS)
            watched = {*self._watchers, *poll_cache.matches()}
            for match_id, version in await loop.run_in_executor(thread, _catch_up, watched):
                self._wake(match_id, version)

    def _hear(self, message: str) -> None:
        match_id, version = message.split()
        self._wake(UUID(match_id), int(version))


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    """Starts a job again after an error, which would otherwise end it without a word."""
    while True:
        try:
            await job()
        except Exception:
            logger.exception("A task of the live updates failed, and will start again.")
        await asyncio.sleep(POLL_SECONDS)


def _catch_up(match_ids: set[UUID]) -> list[tuple[UUID, int]]:
    """Drops what other processes have outdated, and returns the matches' versions."""
    try:
        forget_rewritten()
        if not match_ids:
            return []
        # On a full disk, versions can still be read.
        with suppress(DatabaseError):
            poll_cache.save_check_ins()
        poll_cache.forget_signed_out()
        return list(Match.objects.filter(pk__in=match_ids).values_list("pk", "version"))
    except DatabaseError as error:
        logger.warning("The versions of matches could not be read: %s", error)
        return []
    finally:
        close_old_connections()


hub = Hub()
