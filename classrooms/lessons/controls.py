"""What the teacher does to every table at once: start, pause, add time, call the last round."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.dealing.supply import largest_table
from classrooms.lessons.locking import NotNow, locked, refuse_if_archived
from classrooms.lessons.matches import deal, running_matches, take_part
from classrooms.lessons.presence import present_students
from classrooms.lessons.seating import seating_plan
from classrooms.models import Assignment
from classrooms.models.assignments import Stage
from classrooms.teams.grouping import Teams
from games.matches import clock
from games.matches.loading import LoadedMatch, locked_match

EXTRA_TIME = timedelta(minutes=5)


def start(assignment: Assignment) -> None:
    """Seats those who are in. A second click changes nothing."""
    with locked(assignment):
        if assignment.stage != Stage.LOBBY:
            return
        refuse_if_archived(assignment.classroom)
        plan = seating_plan(assignment)
        if not plan:
            raise NotNow(_("Nobody is in yet. Start when students have signed in."))
        assignment.started_at = timezone.now()
        if not assignment.has_opened:
            assignment.opens_at = assignment.started_at
        assignment.ends_at = assignment.started_at + timedelta(minutes=assignment.minutes)
        assignment.seating = {}
        assignment.save()
        assignment.classroom.quizzes.end_warm_ups()
        teams = Teams.in_class(assignment.classroom)
        for number, students in plan.items():
            parts = [take_part(assignment, student) for student in students]
            taken = len(teams.among(student.pk for student in students))
            seats = taken if taken > 1 else assignment.table_size
            deal(assignment, assignment.tables.create(number=number), parts, seats)
    pause_other_lessons(assignment)


def pause(assignment: Assignment, since: datetime | None = None) -> None:
    with locked(assignment):
        # The projector has no clock to stop.
        if assignment.stage == Stage.PLAYING and not assignment.on_projector:
            assignment.paused_at, assignment.served_at = since or timezone.now(), None
            assignment.save()
            at_every_table(assignment, partial(clock.pause, since=since))


def resume(assignment: Assignment) -> None:
    with locked(assignment):
        if assignment.stage != Stage.PAUSED:
            return
        assignment.ends_at = timezone.now() + assignment.time_left
        assignment.paused_at = None
        assignment.save()

        def go_on(running: LoadedMatch) -> None:
            clock.resume(running)
            clock.set_end(running, assignment.ends_at)

        at_every_table(assignment, go_on)
    pause_other_lessons(assignment)


def add_time(assignment: Assignment) -> None:
    """Takes back a last round. A lesson that was over gets new matches, in the same books."""
    with locked(assignment):
        refuse_if_archived(assignment.classroom)
        if assignment.started_at is None or assignment.due_at:
            raise NotNow(_("Time can be added only to a lesson in class."))
        now, was_over = assignment.paused_at or timezone.now(), not assignment.time_left
        assignment.ends_at = now + assignment.time_left + EXTRA_TIME
        assignment.ended_at, assignment.last_round = None, False
        assignment.save()
        at_every_table(assignment, partial(clock.extend, ends_at=assignment.ends_at))
        if was_over:
            _deal_again(assignment)
    if assignment.stage == Stage.PLAYING:
        pause_other_lessons(assignment)


def call_last_round(assignment: Assignment) -> None:
    with locked(assignment):
        if assignment.under_way:
            assignment.last_round = True
            assignment.save()
            at_every_table(assignment, clock.call_last_round)


def at_every_table(assignment: Assignment, act: Callable[[LoadedMatch], None]) -> None:
    for match in running_matches(assignment):
        with locked_match(match.pk) as running:
            act(running)


def _deal_again(assignment: Assignment) -> None:
    """A match at each idle table. Bots keep the seats of those who are away until they return."""
    present = set(present_students(assignment.classroom).values_list("pk", flat=True))
    enrolled, largest = assignment.classroom.students.enrolled(), largest_table(assignment)
    teams = Teams.in_class(assignment.classroom)
    for table in assignment.tables.exclude(matches__in=running_matches(assignment)):
        parts = table.participations.filter(student__in=enrolled).order_by("pk")
        parts.update(waiting_since=timezone.now())
        if ready := [part for part in parts if part.student_id in present]:
            taken = len(teams.among(part.student_id for part in parts))
            size = taken if taken > 1 else assignment.table_size
            deal(assignment, table, ready, min(size, largest))


def pause_other_lessons(assignment: Assignment) -> None:
    """A class plays one lesson at a time, and the other loses nothing by waiting."""
    for other in assignment.classroom.assignments.filter(ended_at=None).exclude(pk=assignment.pk):
        if other.stage == Stage.PLAYING:
            pause(other)
