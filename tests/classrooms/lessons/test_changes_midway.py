"""A student, a teacher or a whole class leaves while lessons and projects still refer to them."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.classes.changes import archive
from classrooms.classes.students import move_student, remove_student
from classrooms.lessons import ending
from classrooms.lessons.late_join import find_seat
from classrooms.lessons.matches import assigned_cards
from classrooms.models import Draft
from content.models import Card, Deck
from tests.classrooms.decks.factories import add_woman, make_deck, url
from tests.classrooms.factories import (
    come_in,
    make_assignment,
    mend,
    press,
    start_lesson,
    students_at,
)
from tests.classrooms.reports.looking import address
from tests.factories import client_of, make_class, make_student, make_teacher, play_on

pytestmark = pytest.mark.usefixtures("library")


def move_away(student):
    move_student(student, make_class(student.classroom.owner, "Period 4"))


leaving = pytest.mark.parametrize("leave", [move_away, remove_student])


@leaving
def test_a_student_who_left_while_waiting_is_dealt_into_no_match(leave):
    lesson = make_assignment(game="timeline", students=2)
    [match] = start_lesson(lesson)
    play_on(match)
    leaver, stayer = students_at(match)
    assert find_seat(lesson, leaver) is None
    leave(leaver)
    assert students_at(find_seat(lesson, stayer)) == [stayer]


@leaving
def test_a_student_who_left_keeps_no_place_in_the_seating_plan(leave):
    lesson = make_assignment()
    most = max(lesson.rules.seat_counts)
    *seated, newcomer = [make_student(lesson.classroom) for _ in range(most + 1)]
    lesson.seating = {str(student.pk): 1 for student in seated} | {str(newcomer.pk): 2}
    lesson.save()
    come_in(lesson)
    teacher = client_of(lesson.classroom.owner)
    assert "full" in mend(teacher, lesson, newcomer, "move", 1)
    leave(seated[0])
    assert mend(teacher, lesson, newcomer, "move", 1) == ""
    assert lesson.seating[str(newcomer.pk)] == 1


@leaving
def test_the_draft_of_a_student_who_left_waits_for_no_review(leave):
    classroom = make_class()
    project, student = classroom.projects.create(name="Ours"), make_student(classroom)
    project.drafts.create(student=student, status=Draft.Status.HANDED_IN)
    teacher = client_of(classroom.owner)
    assert "1 to review" in teacher.get(classroom.get_absolute_url()).text
    leave(student)
    assert "to review" not in teacher.get(classroom.get_absolute_url()).text
    assert not teacher.get(project.get_absolute_url()).context["waiting"]


def test_a_co_teacher_who_leaves_gives_up_the_deck_that_the_class_wrote():
    classroom, colleague = make_class(), make_teacher()
    classroom.teachers.add(colleague)
    written, private = make_deck(colleague), make_deck(colleague)
    card = Card.objects.get(slug=add_woman(written, pictured=True).slug)
    private.cards.add(card)
    classroom.projects.create(name="Ours", deck=written)
    owner = client_of(classroom.owner)
    owner.post(reverse("remove-teacher", args=[classroom.pk, colleague.pk]))
    assert client_of(colleague).get(written.get_absolute_url()).status_code == 404
    assert owner.get(url("card-edit", written, card.slug)).status_code == 200
    assert (classroom.owner.pictures.count(), colleague.decks.get()) == (1, private)
    assert not private.cards.exists()


def test_a_co_teacher_who_leaves_has_no_more_say_in_what_the_class_is_dealt():
    classroom, colleague = make_class(), make_teacher()
    classroom.teachers.add(colleague)
    written, private = make_deck(colleague), make_deck(colleague)
    classroom.projects.create(name="Ours", deck=written)
    homework, project, elsewhere = (
        make_assignment(where, mode="homework", deck=deck, set_by=colleague)
        for where, deck in [(classroom, private), (classroom, written), (make_class(), private)]
    )
    client_of(classroom.owner).post(reverse("remove-teacher", args=[classroom.pk, colleague.pk]))
    added_later = add_woman(private).slug
    colleague.hidden_cards.add(Card.objects.get(slug="ada-lovelace"))
    classroom.owner.hidden_cards.add(Card.objects.get(slug="marie-curie"))
    for assignment in (homework, project, elsewhere):
        assignment.refresh_from_db()

    dealt = {card.slug for card in assigned_cards(homework).values()}
    assert dealt & {added_later, "ada-lovelace", "marie-curie"} == {"ada-lovelace"}
    assert private.name not in homework.title
    assert (project.deck, project.teacher) == (written, classroom.owner)
    assert (elsewhere.deck, elsewhere.teacher) == (private, colleague)


def test_a_co_teacher_is_not_told_that_the_class_met_the_women_of_a_colleagues_deck():
    classroom, colleague = make_class(), make_teacher()
    classroom.teachers.add(colleague)
    deck = make_deck(classroom.owner)
    add_woman(deck)
    next_lesson = address(make_assignment(classroom, deck=deck), "next")
    page = client_of(colleague).get(next_lesson).text
    assert "Only that teacher can assign her" in page and "has met every one" not in page
    assert "Then meet 1 new woman" in client_of(classroom.owner).get(next_lesson).text


def test_nothing_is_assigned_or_opened_again_in_an_archived_class():
    lesson = make_assignment(students=2)
    classroom, teacher = lesson.classroom, client_of(lesson.classroom.owner)
    homework = make_assignment(classroom, mode="homework")
    start_lesson(lesson)
    archive(classroom)

    for control in ("add-time", "make-up"):
        assert "is archived" in press(teacher, lesson, control)
    later = {"reading_goal": 5, "due_at": f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}"}
    assert "is archived" in teacher.post(reverse("edit-assignment", args=[homework.pk]), later).text
    unmet = teacher.post(address(lesson, "assign"), {"game": "chapters"}, follow=True)
    assert "is archived" in unmet.text
    teacher.post(reverse("project-new", args=[classroom.pk]), {"name": "Ours", "kind": "woman"})

    states = [(each.stage, each.open_as_homework) for each in classroom.assignments.all()]
    assert states == [("ended", False)] * 2
    assert not classroom.projects.exists() and not Deck.objects.exclude(owner=None).exists()


def test_the_board_of_an_archived_class_says_so_and_starts_nothing():
    lesson = make_assignment(students=2)
    archive(lesson.classroom)
    teacher = client_of(lesson.classroom.owner)
    assert "no student can sign in" in teacher.get(lesson.get_absolute_url()).text
    assert "Archived" in teacher.get(reverse("projector", args=[lesson.pk])).text
    assert "Bring it back on its page first" in press(teacher, lesson, "start")


def test_deleting_a_deck_warns_of_a_make_up_that_still_uses_it():
    classroom = make_class()
    deck, teacher = make_deck(classroom.owner), client_of(classroom.owner)
    lesson = make_assignment(classroom, deck=deck, students=2)
    start_lesson(lesson)
    ending.end_now(lesson)
    assert "open assignment" not in teacher.get(url("deck-delete", deck)).text
    press(teacher, lesson, "make-up")
    assert "An open assignment uses it" in teacher.get(url("deck-delete", deck)).text
