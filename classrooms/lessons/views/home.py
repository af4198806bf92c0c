"""A student's home page and the call from any other, which take her to her table."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from classrooms.access import student_or_team_required, students_required, students_signed_in
from classrooms.lessons.agenda import NextAction, Task, agenda
from classrooms.lessons.calling import Place, place_in_class
from classrooms.lessons.homework import play_homework
from classrooms.lessons.late_join import find_seat
from classrooms.lessons.lobby import lobby_stamp
from classrooms.lessons.locking import NotNow
from classrooms.lessons.presence import may_be_absent, note_presence, note_purpose
from classrooms.models import Student
from content.stale import fingerprint
from games.models.players import as_one
from games.players.auth import refuse_team
from games.players.languages import screen_language

PAGE = "classrooms/lessons/home.html"
TEAM_PAGE = "classrooms/teams/home.html"
# How soon a page asks again: while its class has a lesson ready or under way, and otherwise.
IN_A_LESSON_MS = 5000
BETWEEN_LESSONS_MS = 10_000


@require_safe
@never_cache
@student_or_team_required
def home(request: HttpRequest, student: Student) -> HttpResponse:
    team, stamp = _team_of(request, student), lobby_stamp(student)
    tasks = _tasks(team)
    if match_id := _seat_in_class(tasks):
        return redirect("table", match_id)
    return render(request, _page(team), _context(team, tasks, stamp))


@require_POST
@student_or_team_required
def check_in(request: HttpRequest, student: Student) -> HttpResponse:
    """The home page calls this every few seconds. It is how a latecomer gets a seat."""
    team, stamp = _team_of(request, student), lobby_stamp(student)
    if (seen := request.POST.get("drawn_with")) and seen != _settings_fingerprint(team):
        return HttpResponseClientRefresh()
    if stamp and stamp == request.POST.get("lobby") and not student.player.team:
        note_presence(student)
        return HttpResponse(status=204)
    tasks, trouble = _tasks(team), ""
    match_id = _seat_in_class(tasks)
    if tasks and tasks[0].step == NextAction.SEATING:
        try:
            match = find_seat(tasks[0].assignment, team[0])
            match_id = match.pk if match else None
        except NotNow as refusal:
            trouble = str(refusal)
    if match_id:
        return HttpResponseClientRedirect(reverse("table", args=[match_id]))
    context = _context(team, tasks, stamp) | {"trouble": trouble}
    return render(request, f"{_page(team)}#agenda", context)


@require_POST
@students_required
def presence(request: HttpRequest, team: list[Student]) -> HttpResponse:
    """Every other page of a student's calls this. A hidden tab counts as in, and takes no seat."""
    for student in team:
        note_presence(student)
    try:
        place = place_in_class(team[0], may_seat=bool(request.POST.get("visible")))
    except NotNow:
        # Her home page and the teacher's board say why.
        place = Place(None)
    return JsonResponse(
        {
            "step": place.step,
            "table": place.match and place.match.get_absolute_url(),
            "again_ms": IN_A_LESSON_MS if place.step else BETWEEN_LESSONS_MS,
        }
    )


@require_POST
@student_or_team_required
def play(request: HttpRequest, student: Student, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(student.classroom.assignments, pk=assignment_id)
    if student.player.team and not assignment.under_way:
        return refuse_team(request)
    if may_be_absent(student, assignment):
        note_purpose(student, homework=False)
        return redirect("student-home")
    seat = find_seat if assignment.under_way else play_homework
    try:
        return redirect(seat(assignment, student) or "student-home")
    except NotNow as refusal:
        messages.error(request, str(refusal))
        return redirect("student-home")


def _seat_in_class(tasks: list[Task]) -> UUID | None:
    return tasks[0].match_id if tasks and tasks[0].step == NextAction.AT_TABLE else None


def _team_of(request: HttpRequest, student: Student) -> list[Student]:
    return (students_signed_in(request) if student.player.team else []) or [student]


def _tasks(team: list[Student]) -> list[Task]:
    """Also notes that they are in. A team has only the lessons in class."""
    for student in team:
        note_presence(student)
    tasks = agenda(team[0])
    return [task for task in tasks if task.is_in_class] if team[0].player.team else tasks


def _page(team: list[Student]) -> str:
    return TEAM_PAGE if team[0].player.team else PAGE


def _settings_fingerprint(team: list[Student]) -> str:
    """Of the settings that shape the whole page, where a check-in redraws only its agenda."""
    return fingerprint(
        [(each.first, screen_language(each.player), each.player.large_text) for each in team]
    )


def _context(team: list[Student], tasks: list[Task], stamp: str) -> dict[str, Any]:
    return {
        "student": team[0],
        "team": team,
        "player": as_one([student.player for student in team]),
        "tasks": tasks,
        "lobby": stamp,
        "drawn_with": _settings_fingerprint(team),
    }
