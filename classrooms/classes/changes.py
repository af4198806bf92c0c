"""Changes to a class as a whole."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from classrooms.classes.students import sign_everyone_out
from classrooms.codes import new_class_code
from classrooms.dealing.lost_decks import detach_decks
from classrooms.lessons.ending import end_now
from classrooms.models import Classroom, CourseLink, Teacher
from classrooms.projects.handover import hand_over

DOUBLE_CLICK = timedelta(seconds=5)


@transaction.atomic
def open_class(teacher: Teacher, name: str, grade: int | None = None) -> Classroom:
    """A new class, or the one that the first half of a double click made."""
    teacher.refresh_from_db(from_queryset=Teacher.objects.select_for_update())
    recent = teacher.own_classes.filter(created_at__gt=timezone.now() - DOUBLE_CLICK)
    classroom = recent.filter(name=name, archived_at=None).first()
    classroom = classroom or teacher.own_classes.create(name=name, grade=grade)
    classroom.teachers.add(teacher)
    return classroom


def renew_code(classroom: Classroom) -> None:
    """Students who are signed in stay so."""
    classroom.code = new_class_code()
    classroom.save(update_fields=["code"])


@transaction.atomic
def remove_co_teacher(classroom: Classroom, teacher: Teacher) -> None:
    classroom.teachers.remove(teacher)
    for deck in teacher.decks.filter(project__classroom=classroom):
        hand_over(deck, classroom.owner)
    # Otherwise they could still change what the class is dealt, by editing or hiding cards.
    detach_decks(classroom.assignments.filter(deck__owner=teacher))
    classroom.assignments.filter(set_by=teacher).update(set_by=None)
    CourseLink.objects.filter(classroom=classroom, teacher=teacher).update(teacher=None)


@transaction.atomic
def archive(classroom: Classroom) -> None:
    """Closes what is open, so that everybody has their books, and lets no student in."""
    classroom.archived_at = timezone.now()
    classroom.save(update_fields=["archived_at"])
    for assignment in classroom.assignments.all():
        end_now(assignment)
    classroom.quizzes.end_warm_ups()
    CourseLink.objects.filter(classroom=classroom).update(roster=None, roster_wanted=False)
    sign_everyone_out(classroom)


def unarchive(classroom: Classroom) -> None:
    classroom.archived_at = None
    classroom.save(update_fields=["archived_at"])
