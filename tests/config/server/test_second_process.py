"""Beside many tables a second process draws the boards, and nobody can tell."""

import os
import re
import signal
from contextlib import ExitStack, suppress
from io import BytesIO
from types import SimpleNamespace
from uuid import uuid4

import psutil
import pytest
from django.db import connection
from django.urls import reverse

from config.asgi import lanes
from config.server import second_process
from config.server.lanes import MANY_TABLES
from games.realtime.pubsub import hub
from tests.classrooms.factories import make_assignment, start_lesson
from tests.factories import make_teacher
from tests.server import Server, database_url, hear, open_stream, web_client
from tests.services import eventually


def second_of(pid):
    for child in psutil.Process(pid).children():
        with suppress(psutil.NoSuchProcess):
            if second_process.__name__ in child.cmdline():
                return child
    return None


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("method", "tables", "spare_core", "moved"),
    [
        ("GET", MANY_TABLES, True, True),
        ("GET", MANY_TABLES - 1, True, False),
        ("GET", MANY_TABLES, False, False),
        ("POST", MANY_TABLES, True, False),
    ],
)
def test_only_a_get_beside_many_tables_is_moved(monkeypatch, method, tables, spare_core, moved):
    monkeypatch.setattr(lanes, "has_spare_core", spare_core)
    monkeypatch.setattr(lanes.second, "ask", lambda environ: ["drawn"])
    with ExitStack() as streams:
        for _ in range(tables):
            streams.enter_context(hub.watching(uuid4()))
        for lane in (lanes.boards, lanes.arrivals):
            assert bool(lane.elsewhere({"REQUEST_METHOD": method})) == moved


def test_it_ends_when_it_is_not_used_and_starts_again_when_it_is(monkeypatch):
    monkeypatch.setattr(second_process, "IDLE_SECONDS", 1)
    second = second_process.SecondProcess()
    # The wrong host is refused before any database is needed.
    environ = {"REQUEST_METHOD": "GET", "HTTP_HOST": "else.example", "wsgi.input": BytesIO()}
    assert second.ask(environ) is None
    child = eventually(lambda: second_of(os.getpid()))
    start, *_body = eventually(lambda: second.ask(environ), 120)
    assert start["status"] == 400
    eventually(lambda: not child.is_running())
    assert eventually(lambda: second.ask(environ), 120)


@pytest.mark.skipif(not lanes.has_spare_core, reason="It needs SQLite and a second core")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("killed", ["second", "server"])
def test_it_draws_the_same_pages_and_a_kill_costs_nothing(library, killed):
    lesson = make_assignment(game="timeline", students=2)
    start_lesson(lesson)
    with ExitStack() as stack:
        server = stack.enter_context(Server(DATABASE_URL=database_url()))
        teacher = stack.enter_context(web_client(server, lesson.teacher))
        stranger = stack.enter_context(web_client(server, make_teacher()))
        board, names = (
            lesson.get_absolute_url(),
            reverse("join-class", args=[lesson.classroom.code]),
        )

        def pages():
            return (
                re.findall(r'id="link".*|id="seated-\d+"', teacher.get(board).text),
                re.findall(r'href="/join/.*?"', server.get(names).text),
                stranger.get(board).status_code,
            )

        drawn_here = pages()
        assert all(drawn_here) and drawn_here[-1] == 404
        assert second_of(server.process.pid) is None
        for _ in range(MANY_TABLES):
            assert hear(stack.enter_context(open_stream(server, SimpleNamespace(pk=uuid4()))), 0)

        def has_drawn():
            assert pages() == drawn_here
            child = second_of(server.process.pid)
            database = str(connection.settings_dict["NAME"])
            return child and database in (each.path for each in child.open_files()) and child

        child = eventually(has_drawn, 120, pause=0.5)
        assert pages() == drawn_here
        if killed == "second":
            child.kill()
            assert pages() == drawn_here
            assert "The second process stopped" in server.log.read_text()
        else:
            server.stop(signal.SIGKILL)
            eventually(lambda: has_ended(child))
        assert "Traceback" not in server.log.read_text()
