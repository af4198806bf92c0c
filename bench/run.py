"""The benchmark's measurements, in order, and the figures that they give."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass
from functools import partial
from time import perf_counter
from typing import Any
from uuid import UUID

import uvloop

from bench import boardgame_io, deck_import, history, load, refreshing, school, signing_in
from bench.site import Site, serving
from bench.tables import MOVE_SECONDS, Table, Tally
from config.operations.preparation import prepare_database
from games.jobs.lifecycle import request_builds, request_jobs
from games.models import Book, Match

Figures = dict[str, Any]

BEGAN = perf_counter()
BOOKS = 200
SIGNING_IN = 200
REFRESH_SECONDS = 20
LESSONS = (3, 30)
# A table may hurry through a vote, so its scripts hold this much more than its pace needs.
SPARE = 1.4


@dataclass(frozen=True)
class Plan:
    students: int
    seconds: int
    """For each measurement of play."""
    cpu_rounds: int
    whole: bool
    """Also the peer, books, polling, history, a deck, signing in and waiting."""

    @property
    def most_seconds(self) -> int:
        """The run stops itself after this long."""
        return 300 + (20 if self.whole else 2) * self.seconds

    def moves(self, measurements: int) -> int:
        return self.cpu_rounds + 2 + int(SPARE * measurements * self.seconds / MOVE_SECONDS)


def run(plan: Plan) -> Figures:
    prepare_database()
    with serving() as site:
        site.wait_until_ready()
        say("Seating made-up students")
        scripts = school.seat_students(plan.students, plan.moves(7 if plan.whole else 1))
        one_class = school.seat_students(school.CLASS_SIZE, plan.moves(2))
        tally, before = Tally(), move_counts()
        tables, few = ([Table(site.port, s, tally) for s in each] for each in (scripts, one_class))
        figures = uvloop.run(_tables(site, plan, tables, few))
        if plan.whole:
            figures |= _the_rest(site, plan, tables, tally, figures["p95_ms"])
        outcome = verdict(tally, before)
    if plan.whole:
        say("Importing a large deck")
        figures["deck_import"] = deck_import.measure()
        say("boardgame.io")
        waits = boardgame_io.waits(boardgame_io.install(), len(tables), plan.seconds)
        p50, p95 = load.percentiles(waits)
        figures["peer"] = {"moves": len(waits), "p50_ms": p50, "p95_ms": p95}
        figures["p95_vs_peer"] = round(figures["p95_ms"] / p95, 2)
    return {"students": plan.students, **outcome, **figures}


def move_counts() -> dict[UUID, int]:
    return dict(Match.objects.values_list("pk", "move_count"))


def verdict(tally: Tally, before: dict[UUID, int]) -> Figures:
    made = {match: count - before.get(match, 0) for match, count in move_counts().items()}
    return {
        "moves": tally.acknowledged.total(),
        "errors": tally.errors.total(),
        "errors_by_kind": dict(tally.errors),
        "lost_moves": sum(max(0, n - made[match]) for match, n in tally.acknowledged.items()),
    }


async def _tables(site: Site, plan: Plan, tables: list[Table], few: list[Table]) -> Figures:
    wait = partial(asyncio.sleep, plan.seconds)
    say("CPU for one request")
    cpu = await load.cpu_ms(site, tables, plan.cpu_rounds)
    say(f"{plan.students} students")
    everybody = await load.play(site, tables, wait)
    await asyncio.to_thread(forget_pending_books)
    say("One class")
    seconds = min(plan.seconds * (2 if plan.whole else 1), 120)
    one_class = await load.play(site, few, partial(asyncio.sleep, seconds))
    return {
        "p95_ms": everybody.p95_ms,
        "cpu_vs_bare": round(max(cpu["move"], cpu["fragment"]) / cpu["bare"], 2),
        "p95_vs_one_class": round(everybody.p95_ms / one_class.p95_ms, 2),
        "p95_vs_peer": None,
        "cpu_ms": cpu,
        "school": asdict(everybody),
        "one_class": asdict(one_class),
    }


def _the_rest(site: Site, plan: Plan, tables: list[Table], tally: Tally, p95: float) -> Figures:
    say("Everybody polling")
    polling = uvloop.run(
        load.play(site, tables, partial(asyncio.sleep, plan.seconds), polling=True)
    )
    forget_pending_books()
    say("Signing in")
    students = signing_in.make_students(SIGNING_IN)
    signed_in = uvloop.run(signing_in.sign_in_at_once(site.port, students, tally))
    crowds = _crowds(site, plan, tables, tally)
    say("History")
    classes = [history.make_veterans(lessons) for lessons in LESSONS]
    forget_pending_books()
    little, much = uvloop.run(history.compare(site.port, classes, tally))
    books = classes[-1].books[:BOOKS]
    # Tables fill up, and a machine's speed drifts, so the first minute may not be like these.
    say("Playing on, with no books")
    before = uvloop.run(load.play(site, tables, partial(asyncio.sleep, plan.seconds)))
    forget_pending_books()
    say(f"The bell for {BOOKS} students")
    ringing: Figures = {}
    ring = partial(_ring, books, plan.seconds, ringing)
    bell = uvloop.run(load.play(site, tables, ring))
    forget_pending_books()
    say(f"Building {BOOKS} books")
    building: Figures = {}
    build = partial(_build, books, plan.seconds, building)
    busy = uvloop.run(load.play(site, tables, build))
    return {
        "p95_after_the_bell_vs_without": round(bell.p95_ms / p95, 2),
        "p95_while_building_vs_without": round(busy.p95_ms / p95, 2),
        "p95_while_building_vs_before_the_bell": round(busy.p95_ms / before.p95_ms, 2),
        "report_with_ten_times_the_history": round(much["report_ms"] / little["report_ms"], 2),
        "move_with_ten_times_the_history": round(much["move_ms"] / little["move_ms"], 2),
        "before_the_bell": asdict(before),
        "after_the_bell": asdict(bell) | ringing,
        "building": asdict(busy) | building,
        "history": dict(zip((f"{n}_lessons" for n in LESSONS), (little, much), strict=True)),
        "polling": asdict(polling),
        "signing_in": signed_in,
        **crowds,
    }


def _crowds(site: Site, plan: Plan, tables: list[Table], tally: Tally) -> Figures:
    def beside_play(name: str, crowd: Callable[[], Awaitable[object]]) -> Figures:
        figures: Figures = {}

        async def during() -> None:
            figures[name] = await crowd()

        played = uvloop.run(load.play(site, tables, during))
        forget_pending_books()
        return asdict(played) | figures

    say("Everybody waiting for Start")
    homes = refreshing.home_pages(site.port, plan.students)
    waiting = uvloop.run(refreshing.wait_at_home(homes, REFRESH_SECONDS, tally))
    say("Teachers watching their boards")
    watch = partial(refreshing.refresh, refreshing.boards(site.port), REFRESH_SECONDS, tally)
    with_boards = beside_play("boards", watch)
    say("Signing in while the others play")
    students = signing_in.make_students(SIGNING_IN)
    refreshing.set_lessons({student.classroom for student in students})
    arrive = partial(signing_in.sign_in_at_once, site.port, students, tally)
    first_bell = beside_play("signing_in", arrive)
    return {"waiting": waiting, "with_boards": with_boards, "first_bell": first_bell}


def forget_pending_books() -> None:
    """Or those that one measurement put off would be built during the next."""
    Book.objects.filter(status=Book.Status.PENDING).update(status=Book.Status.READY)


async def _ring(books: list[UUID], seconds: int, figures: Figures) -> None:
    """Their lessons end while everybody else is in mid-play, and nobody asks for a PDF."""
    await asyncio.sleep(MOVE_SECONDS)
    await asyncio.to_thread(request_builds, books)
    await asyncio.sleep(seconds - MOVE_SECONDS)
    built = Book.objects.filter(pk__in=books, status=Book.Status.READY)
    figures["books_built"] = await asyncio.to_thread(built.count)


async def _build(books: list[UUID], most_seconds: int, figures: Figures) -> None:
    """Every PDF is asked for at once. Lasts until they are built, or the time is up."""
    await asyncio.to_thread(request_jobs, Book.objects.filter(pk__in=books))
    unbuilt = Book.objects.filter(pk__in=books).exclude(status=Book.Status.READY)
    began = perf_counter()
    while (
        left := await asyncio.to_thread(unbuilt.count)
    ) and perf_counter() < began + most_seconds:
        await asyncio.sleep(1)
    figures |= {"books_built": len(books) - left, "seconds": round(perf_counter() - began)}


def say(step: str) -> None:
    print(f"{perf_counter() - BEGAN:4.0f} s  {step}", file=sys.stderr)
