"""Which threads a request runs on, so that no crowd of one kind holds up another kind.

Python shares its time evenly among busy threads. So a crowd queues for one thread, and everything
gives way to the tables. Beside many tables, boards and signing in move to a second process.
"""

import os
import re
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from config.server.gateway import Gateway, Message
from config.server.second_process import SecondProcess
from games.realtime.pubsub import hub

TABLES = "/play/"
TABLE_PAGE = re.compile(r"/play/[^/]+/")
SIGNING_IN = re.compile(r"/join/.*|/home/")
WAITING = re.compile(r"/home/(check-in|presence)/")
LIVE_SCREENS = re.compile(r"/assignments/\d+/(projector/|live-wall/)?")
# About a dozen classes. Fewer leave one core enough time for their boards.
MANY_TABLES = 100


class Lanes:
    def __init__(self, handler: WSGIHandler) -> None:
        self.second = SecondProcess()
        # On PostgreSQL, a site runs a web process for each core instead.
        self.has_spare_core = connection.vendor == "sqlite" and (os.cpu_count() or 1) > 1
        self.tables = Gateway(handler, settings.TABLE_THREADS, "tables")
        # Each waits a few times as long as its requests take, so busy tables slow it, not stop it.
        behind_tables = partial(Gateway, handler, behind=self.tables)
        self.views = behind_tables(settings.WEB_THREADS, "views", patience=0.2)
        self.arrivals = behind_tables(1, "arrivals", patience=0.04, elsewhere=self._offload)
        # These pages ask again only once they are answered, so the more there are, the less often.
        self.lobby = behind_tables(1, "lobby", patience=0.01)
        self.boards = behind_tables(1, "boards", patience=0.2, elsewhere=self._offload)

    def gateway_for(self, scope: Any) -> Gateway:
        path, is_get = scope["path"], scope["method"] == "GET"
        from_htmx = any(name == b"hx-request" for name, _value in scope["headers"])
        # A table's whole page costs as much as several moves, and Start asks for a class's at once.
        if WAITING.fullmatch(path) or (is_get and not from_htmx and TABLE_PAGE.fullmatch(path)):
            return self.lobby
        if path.startswith(TABLES):
            return self.tables
        if SIGNING_IN.fullmatch(path):
            return self.arrivals
        return self.boards if is_get and from_htmx and LIVE_SCREENS.fullmatch(path) else self.views

    def _offload(self, environ: Any) -> list[Message] | None:
        """Only a GET, which can be answered again here if the second process dies meanwhile."""
        wanted = self.has_spare_core and hub.match_count >= MANY_TABLES
        return self.second.ask(environ) if wanted and environ["REQUEST_METHOD"] == "GET" else None
