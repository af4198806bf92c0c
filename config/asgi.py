"""The web application: event streams on the event loop, and Django on a fixed pool of threads.

Under Django's own ASGI handler, every open stream would hold a thread and a database connection.
"""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
handler = get_wsgi_application()

from classrooms.lessons.outages import Heartbeat  # noqa: E402 (these need the loaded models)
from config.server.lanes import TABLES as TABLES  # noqa: E402
from config.server.lanes import Lanes  # noqa: E402
from games.realtime import stream  # noqa: E402
from games.realtime.poll_cache import poll_cache  # noqa: E402

lanes = Lanes(handler)
# These two and TABLES are released names.
tables, views = lanes.tables, lanes.views


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        with Heartbeat().running():
            await stream.lifespan(receive, send)
    elif scope["path"].startswith(stream.PREFIX):
        await stream.serve(scope, receive, send)
    elif answer := poll_cache.answer(scope):
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        await send({"type": "http.response.body", "body": answer.body})
    else:
        await lanes.gateway_for(scope)(scope, receive, send)
