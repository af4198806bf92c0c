"""The teacher's side of a warm-up that is answered on devices. It names no student."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from classrooms.access import teacher_required
from classrooms.joining.addresses import short_address
from classrooms.lessons.locking import NotNow
from classrooms.lessons.presence import present_students
from classrooms.models import Assignment, Quiz, Teacher
from classrooms.remembering import warm_ups
from classrooms.reports import missed
from classrooms.reports.scope import Scope
from classrooms.reports.views.framing import scoped
from games.models import Answer

PAGE = "classrooms/remembering/projector.html"


@require_POST
@scoped
def start(request: HttpRequest, scope: Scope) -> HttpResponse:
    misses = missed.warm_up(missed.missed_questions(scope), missed.missed_dates(scope))
    asked = [(miss.card, miss.question.kind if miss.question else "") for miss in misses]
    try:
        return redirect("warm-up", warm_ups.start_warm_up(scope.classroom, asked).pk)
    except NotNow as refusal:
        messages.info(request, str(refusal))
        board = request.POST.get("board")
        lessons = scope.classroom.assignments.filter(ended_at=None)
        return redirect(next((each for each in lessons if str(each.pk) == board), scope.classroom))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@teacher_required
def warm_up(request: HttpRequest, teacher: Teacher, warm_up_id: int) -> HttpResponse:
    quizzes = Quiz.objects.filter(occasion=Answer.Occasion.WARM_UP, classroom__teachers=teacher)
    quiz = get_object_or_404(quizzes.select_related("classroom"), pk=warm_up_id)
    from_htmx = "HX-Request" in request.headers
    if request.method == "POST":
        with suppress(ValueError):
            warm_ups.go_to(quiz, max(0, int(request.POST.get("step", ""))))
        if not from_htmx:
            return redirect("warm-up", quiz.pk)
    context = {"quiz": quiz, "classroom": quiz.classroom, "address": short_address(request)}
    context |= _slide(quiz) if quiz.is_open else _ending(quiz)
    return render(request, f"{PAGE}#stepped" if from_htmx else PAGE, context)


def _slide(quiz: Quiz) -> dict[str, Any]:
    shown, length = warm_ups.showing(quiz), quiz.slides.count()
    bars = shown.bars()
    answered = sum(bar.count for bar in bars)
    return {
        "shown": shown,
        "bars": bars,
        "answered": answered,
        "present": max(answered, present_students(quiz.classroom).count()),
        "revealed": warm_ups.is_revealed(quiz),
        "number": quiz.step // 2 + 1,
        "length": length,
        "end": 2 * length,
    }


def _ending(quiz: Quiz) -> dict[str, Any]:
    bars = [bar for slide in quiz.slides.all() for bar in warm_ups.Showing.of(slide).bars()]
    lessons = quiz.classroom.assignments.filter(mode=Assignment.Mode.LIVE, ended_at=None)
    return {
        "answered": sum(bar.count for bar in bars),
        "right": sum(bar.count for bar in bars if bar.right),
        "lesson": lessons.last(),
    }
