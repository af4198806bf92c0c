"""A teacher's classes: making one, its code, its teachers and archiving it."""

import pytest
from django.urls import reverse

from classrooms.models import Classroom
from classrooms.models.assignments import Stage
from games.models import Book
from tests.classrooms.factories import make_assignment, names_in, sign_in, start_lesson
from tests.factories import client_of, make_class, make_student, make_teacher

pytestmark = pytest.mark.django_db


def change(client, classroom, what):
    client.post(reverse("change-class", args=[classroom.pk]), {"do": what})
    classroom.refresh_from_db()


def test_pasted_names_make_a_class_in_one_step_and_a_double_click_makes_one():
    teacher = make_teacher()
    client, form = client_of(teacher), {"name": "Period 3", "names": "Zoe Park\nOrtiz, Ána\n"}
    for _click in range(2):
        page = client.post(reverse("new-class"), form, follow=True)
    classroom = teacher.classes.get()
    assert names_in(classroom) == ["Ána Ortiz", "Zoe Park"]
    assert classroom.spaced_code in page.text
    assert page.text.index("Ána Ortiz") < page.text.index("Zoe Park")


def test_a_class_can_begin_without_students():
    teacher = make_teacher()
    page = client_of(teacher).post(reverse("new-class"), {"name": "Club"}, follow=True)
    assert "0 students" in page.text
    assert teacher.classes.get().name == "Club"


def test_a_class_without_a_name_is_refused_and_the_pasted_names_are_kept():
    page = client_of(make_teacher()).post(reverse("new-class"), {"name": " ", "names": "Zoe Park"})
    assert page.status_code == 400
    assert "required" in page.context["name_form"].errors["name"][0]
    assert "Zoe Park" in page.text
    assert not Classroom.objects.exists()


def test_the_list_of_classes_counts_those_enrolled_and_leads_to_what_is_open():
    assignment = make_assignment(students=3)
    classroom = assignment.classroom
    classroom.students.filter(pk=classroom.students.first().pk).update(
        removed_at="2025-01-01T00:00Z"
    )
    make_class(name="Another teacher's")
    page = client_of(classroom.owner).get(reverse("classes"))
    assert page.context["classes"] == [classroom]
    assert "2 students" in page.text
    assert f'href="{assignment.get_absolute_url()}"' in page.text


def test_a_new_code_ends_the_old_one_and_signs_nobody_out(client):
    classroom = make_class()
    old, student = classroom.code, client_of(make_student(classroom))
    change(client_of(classroom.owner), classroom, "new-code")
    assert "No class has that code" in client.get(reverse("join-class", args=[old])).text
    assert "Tap your name" in client.get(reverse("join-class", args=[classroom.code])).text
    assert student.get(reverse("student-home")).status_code == 200


def test_a_refused_name_is_not_shown_as_the_classs():
    classroom = make_class()
    client, url = client_of(classroom.owner), reverse("class-settings", args=[classroom.pk])
    assert client.post(url, {"name": "x" * 61}).context["classroom"].name == "Period 3"
    client.post(url, {"name": "Period  4"})
    assert Classroom.objects.get().name == "Period 4"


def test_a_co_teacher_shares_the_class_until_removed():
    classroom, colleague = make_class(), make_teacher()
    owner, url = client_of(classroom.owner), reverse("class-settings", args=[classroom.pk])
    assert "Ask them to sign up" in owner.post(url, {"email": "nobody@school.example"}).text
    owner.post(url, {"email": colleague.email.upper()})
    assert client_of(colleague).get(classroom.get_absolute_url()).status_code == 200
    owner.post(reverse("remove-teacher", args=[classroom.pk, colleague.pk]))
    assert client_of(colleague).get(classroom.get_absolute_url()).status_code == 404


def test_a_co_teacher_can_leave_but_can_add_and_remove_nobody_else():
    classroom, colleague, other = make_class(), make_teacher(), make_teacher()
    classroom.teachers.add(colleague, other)
    client = client_of(colleague)
    client.post(reverse("class-settings", args=[classroom.pk]), {"email": make_teacher().email})
    for teacher in (classroom.owner, other, colleague):
        client.post(reverse("remove-teacher", args=[classroom.pk, teacher.pk]))
    assert set(classroom.teachers.all()) == {classroom.owner, other}


def test_archiving_ends_the_lesson_with_books_and_keeps_students_out_until_undone(library, client):
    assignment = make_assignment(students=2)
    classroom, student = assignment.classroom, assignment.classroom.students.first()
    start_lesson(assignment)
    teacher, signed_in = client_of(classroom.owner), client_of(student)
    change(teacher, classroom, "archive")

    assignment.refresh_from_db()
    assert assignment.stage == Stage.ENDED
    assert Book.objects.exclude(status=Book.Status.UNWRITTEN).count() == 2
    assert signed_in.get(reverse("student-home")).status_code == 302
    assert "That class has ended" in sign_in(client, student).text
    assert teacher.get(reverse("classes")).context["archived"] == [classroom]
    assert teacher.get(reverse("assign", args=[classroom.pk])).status_code == 302

    change(teacher, classroom, "unarchive")
    assert sign_in(client, student).url == reverse("student-home")


@pytest.mark.parametrize("mode", ["live", "homework"])
def test_bringing_a_class_back_says_so_if_its_homework_was_closed(library, mode):
    classroom = make_assignment(students=2, mode=mode).classroom
    teacher = client_of(classroom.owner)
    change(teacher, classroom, "archive")
    change(teacher, classroom, "unarchive")
    page = teacher.get(classroom.get_absolute_url()).text
    assert ("Homework stays closed" in page) == (mode == "homework")


def test_another_teacher_gets_404_from_every_page_of_a_class():
    classroom = make_class()
    student, stranger = make_student(classroom), client_of(make_teacher())
    pages = ["class", "import-list", "class-settings", "supports", "slips"]
    posts = ["import-list", "class-settings", "supports", "change-class", "add-student"]
    form = {"do": "sign-out", "first": "Eve", "names": "Eve", "name": "Mine"}
    responses = [
        *(stranger.get(reverse(name, args=[classroom.pk])) for name in pages),
        *(stranger.post(reverse(name, args=[classroom.pk]), form) for name in posts),
        stranger.get(student.get_absolute_url()),
        stranger.post(student.get_absolute_url(), form),
        stranger.post(reverse("change-student", args=[student.pk]), form),
        stranger.post(reverse("remove-teacher", args=[classroom.pk, classroom.owner_id])),
    ]
    assert {response.status_code for response in responses} == {404}
    owner = client_of(classroom.owner)
    assert {owner.get(reverse(name, args=[classroom.pk])).status_code for name in pages} == {200}
