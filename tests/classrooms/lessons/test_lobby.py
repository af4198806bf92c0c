"""A home page that waits for Start is drawn again only when there may be news."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.classes.students import remove_student
from classrooms.lessons import lobby
from classrooms.lessons.ending import delete_assignment
from classrooms.lessons.presence import is_present
from classrooms.models import Assignment
from tests.classrooms.factories import HTMX, make_assignment, start_lesson
from tests.factories import client_of

pytestmark = pytest.mark.usefixtures("library")


class Waiting:
    """A student's open home page, and the clock."""

    def __init__(self, monkeypatch, **fields):
        self.lesson = make_assignment(game="timeline", students=2, **fields)
        self.student = self.lesson.classroom.students.first()
        self.second = 1000 * lobby.REDRAW_SECONDS - self.student.pk
        monkeypatch.setattr(lobby, "time", lambda: self.second)
        lobby._class_stamp.cache_clear()
        self.client = client_of(self.student)
        context = self.client.get(reverse("student-home")).context
        self.form = {name: context[name] for name in ("lobby", "drawn_with")}

    def check_in(self, seconds_later=3):
        self.second += seconds_later
        return self.client.post(reverse("check-in"), self.form, headers=HTMX)


@pytest.fixture
def page(db, monkeypatch):
    return Waiting(monkeypatch)


def test_with_no_news_she_is_in_and_nothing_is_drawn(page):
    page.lesson.classroom.students.update(seen_at=None)
    assert page.check_in().status_code == 204
    page.student.refresh_from_db()
    assert is_present(page.student)


def test_classmates_share_the_reading_of_the_class(page, django_assert_num_queries):
    page.check_in()
    with django_assert_num_queries(4):
        assert page.check_in(seconds_later=0).status_code == 204


def _edit(lesson, **fields):
    Assignment.objects.filter(pk=lesson.pk).update(**fields)


NEWS = {
    "homework": lambda lesson: make_assignment(lesson.classroom, mode="homework"),
    "quiz": lambda lesson: lesson.classroom.quizzes.create(
        occasion="quiz", opens_at=timezone.now()
    ),
    "title": lambda lesson: _edit(lesson, name="Day two"),
    "lapsed": lambda lesson: _edit(lesson, waits_until=timezone.now() - timedelta(seconds=1)),
    "deleted": delete_assignment,
}


@pytest.mark.parametrize("news", NEWS)
def test_news_for_the_class_is_drawn_at_the_next_check_in(page, news):
    NEWS[news](page.lesson)
    assert page.check_in().status_code == 200


def test_start_sends_her_to_her_table(page):
    [match] = start_lesson(page.lesson)
    assert page.check_in()["HX-Redirect"] == match.get_absolute_url()


def test_her_own_news_is_drawn_in_its_time(page):
    assert page.check_in(lobby.REDRAW_SECONDS - 1).status_code == 204
    assert page.check_in(1).status_code == 200


@pytest.mark.parametrize(
    ("whose", "field", "value"),
    [("student", "first", "Corita"), ("player", "language", "es"), ("player", "large_text", True)],
)
def test_a_setting_that_shapes_the_whole_page_loads_it_again(page, whose, field, value):
    row = page.student if whose == "student" else page.student.player
    type(row).objects.filter(pk=row.pk).update(**{field: value})
    assert page.check_in()["HX-Refresh"] == "true"


def test_a_student_who_was_removed_is_not_left_waiting(page):
    remove_student(page.student)
    assert "HX-Redirect" in page.check_in()


def test_on_shared_devices_every_check_in_is_drawn(db, monkeypatch):
    assert Waiting(monkeypatch, devices="shared").check_in().status_code == 200
