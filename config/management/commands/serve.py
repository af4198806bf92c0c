"""Runs the whole site: web server, worker and beat."""

import gc
import socket
import sys
from contextlib import nullcontext, suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from classrooms.accounts.links import owner_path
from config.machine import allow_many_connections
from config.operations import locks
from config.operations.background import worker_and_beat
from config.operations.preparation import prepare_database, prepare_static_files
from config.server.health import forget_worker
from config.server.pool import use_pool
from games.realtime.pubsub import hub

EVERY_INTERFACE = "0.0.0.0"
# How long a busy view can keep the event loop waiting for Python's lock. The default is 5 ms.
SWITCH_SECONDS = 0.001
# A full collection stops every table for a fifth of a second or more, so it should be rare. Then a
# page's garbage must not reach the oldest generation, so the middle one waits longer than usual.
GC_THRESHOLDS = (700, 20, 250)


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams never end by themselves, and uvicorn would wait for them.
        hub.dismiss_watchers()
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Migrates, loads the library, and starts the web server and the worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_INTERFACE, help="every interface, unless given")
        parser.add_argument("--port", type=int, default=8000, help="8000, unless given")
        parser.add_argument(
            "--no-worker", action="store_true", help="when `worker` and `beat` run apart"
        )

    @locks.serving()
    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        allow_many_connections()
        listener = self.listen(host, port)
        bound, port = listener.getsockname()[:2]
        if bound != EVERY_INTERFACE:
            # Pages then give the address by which they were reached, since no other is served.
            settings.NETWORK_ADDRESSES = []
        prepare_database()
        if not no_worker:
            forget_worker()
        config = uvicorn.Config(
            "config.asgi:application",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        with suppress(KeyboardInterrupt), nullcontext() if no_worker else worker_and_beat():
            prepare_static_files()
            self.greet(host, bound, port)
            connections.close_all()
            use_pool()
            Server(config).run(sockets=[listener])

    def listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Choose another with --port."
            ) from error

    def greet(self, host: str, bound: str, port: int) -> None:
        others: list[str] = []
        if bound == EVERY_INTERFACE:
            host, *others = settings.NETWORK_ADDRESSES
            bound = host
        address = settings.SITE_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        if settings.SITE_URL or not ip_address(bound).is_loopback:
            self.stdout.write(f"Foremothers is running. Students and teachers go to {address}")
        else:
            self.stdout.write(
                f"Foremothers is running at {address}\n"
                "Only this computer can reach it. For students' devices, "
                "start it on their network, without --host."
            )
        urls = [f"http://{each}:{port}" for each in others if not ip_address(each).is_loopback]
        if urls and not settings.SITE_URL:
            self.stdout.write(
                f"If their devices cannot reach it, open {' or '.join(urls)} yourself. "
                "The projector and the slips then show that address."
            )
        if path := owner_path():
            self.stdout.write(f"To become the site's owner, open {address}{path}")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()
