"""The lesson reaches a student on whatever page she has open, and the board tells the truth."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.lessons import ending
from classrooms.models import Assignment, Student
from games.models import Move, Player, Seat
from tests.browser.checks import axe_violations
from tests.browser.tables import button, wake
from tests.classrooms.factories import (
    come_in,
    make_assignment,
    matches_of,
    mend,
    press,
    start_lesson,
    students_at,
)
from tests.factories import client_of, make_class, make_student, play_on
from tests.services import eventually


def played_lesson(students):
    assignment = make_assignment(game="timeline", students=students)
    for match in start_lesson(assignment):
        play_on(match)
    return assignment


def book_of(student):
    return student.participations.order_by("pk")[0].book


def expect_at_her_table(page, student, assignment):
    seats = Seat.objects.filter(
        player=student.player, match__tables__assignment=assignment, match__finished_at=None
    )
    expect(page).to_have_url(eventually(seats.first).match.get_absolute_url())


def test_start_reaches_the_library_a_book_a_result_and_homework(browse):
    earlier = played_lesson(4)
    ending.end_now(earlier)
    classroom = earlier.classroom
    students = list(classroom.students.all())
    homework = make_assignment(classroom, "timeline", mode="homework")
    client_of(students[3]).post(reverse("play-assignment", args=[homework.pk]))
    classroom.students.update(seen_at=None)
    Seat.objects.update(seen_at=None)
    lesson = make_assignment(classroom)
    places = [book_of(students[1]), matches_of(earlier)[0], matches_of(homework)[0]]
    paths = [reverse("library"), *(place.get_absolute_url() for place in places)]
    pages = [browse(student, path) for student, path in zip(students, paths, strict=True)]
    board = browse(lesson.teacher, lesson.get_absolute_url())
    expect(board.locator("#state")).to_have_text("4 of 4 are in")
    expect(pages[0].get_by_text("Your table will open by itself")).to_be_visible()
    for page in pages:
        expect(page.get_by_role("link", name="Home", exact=True).first).to_be_visible()

    button(board, "Start").click()
    for page, student in zip(pages, students, strict=True):
        expect_at_her_table(page, student, lesson)


def test_a_second_game_reaches_the_tables_of_the_first(browse):
    first = make_assignment(students=2)
    [match] = start_lesson(first)
    student = students_at(match)[0]
    page = browse(student, match.get_absolute_url())
    second = make_assignment(first.classroom, "timeline")
    start_lesson(second)
    expect_at_her_table(page, student, second)
    press(client_of(first.teacher), first, "resume")
    expect_at_her_table(page, student, first)


def test_a_finished_student_is_left_to_write_and_her_book_closes_when_she_is_signed_out(browse):
    lesson = played_lesson(2)
    student = lesson.classroom.students.first()
    book = book_of(student)
    page = browse(student, book.get_absolute_url())
    page.locator("#writing").fill("She was")
    expect(page.locator("#saving")).to_contain_text("Saved")
    with page.expect_response("**/home/presence/") as beat:
        wake(page)
    assert beat.value.json()["table"] is None
    expect(page).to_have_url(book.get_absolute_url())

    press(client_of(lesson.teacher), lesson, "sign-out")
    expect(page.get_by_text("Your teacher signed you out")).to_be_visible()
    expect(page.locator("#writing")).to_have_count(0)


def test_a_student_who_is_moved_in_mid_sentence_loses_no_word(browse):
    lesson = played_lesson(2)
    student = lesson.classroom.students.first()
    page = browse(student, book_of(student).get_absolute_url())
    page.locator("#writing").fill("She was")
    # The page must not hear of the move before her last word is typed.
    held = []
    page.route("**/home/presence/", lambda route: held.append(route), times=1)
    with page.expect_request("**/home/presence/"):
        wake(page)
    mend(client_of(lesson.teacher), lesson, student, "move", "new")
    page.locator("#writing").fill("She was brave")
    held[0].continue_()
    expect_at_her_table(page, student, lesson)
    assert book_of(student).writing == "She was brave"


def test_writing_that_cannot_be_saved_keeps_her_on_the_page_with_a_link(browse):
    lesson = played_lesson(2)
    student = lesson.classroom.students.first()
    page = browse(student, book_of(student).get_absolute_url())
    page.route("**/save/", lambda route: route.abort())
    page.locator("#writing").fill("She was brave")
    mend(client_of(lesson.teacher), lesson, student, "move", "new")
    expect(page.get_by_role("link", name="Go to the table")).to_be_visible()
    assert axe_violations(page) == []
    page.unroute("**/save/")
    expect_at_her_table(page, student, lesson)
    assert book_of(student).writing == "She was brave"


def test_five_more_minutes_take_a_student_from_her_result_to_a_new_match(browse):
    lesson = make_assignment(students=2)
    [match] = start_lesson(lesson)
    student = students_at(match)[0]
    page = browse(student, match.get_absolute_url())
    board = browse(lesson.teacher, lesson.get_absolute_url())
    board.on("dialog", lambda dialog: dialog.accept())
    button(board, "End now").click()
    expect(page.locator("#result")).to_be_visible()
    button(board, "Play 5 more minutes").click()
    expect_at_her_table(page, student, lesson)


def test_a_latecomer_in_the_library_is_given_a_seat(browse):
    lesson = make_assignment(students=2)
    start_lesson(lesson)
    late = make_student(lesson.classroom)
    expect_at_her_table(browse(late, reverse("library")), late, lesson)


@pytest.mark.parametrize("screen", ["assignment", "projector"])
def test_nobody_is_in_yet_goes_when_somebody_is(browse, screen):
    lesson = make_assignment(students=9)
    page = browse(lesson.teacher, reverse(screen, args=[lesson.pk]))
    button(page, "Start").click()
    expect(page.get_by_text("Nobody is in yet")).to_be_visible()
    come_in(lesson)
    expect(page.locator("#state")).to_have_text("9 of 9 are in")
    expect(page.get_by_text("Nobody is in yet")).to_have_count(0)


def test_a_new_code_reaches_an_open_projector_and_share_sheet(browse):
    classroom = make_class()
    lesson = make_assignment(classroom)
    projector = browse(lesson.teacher, reverse("projector", args=[lesson.pk]))
    board = browse(lesson.teacher, lesson.get_absolute_url())
    button(board, "Share").click()
    old_code = classroom.code
    client_of(lesson.teacher).post(reverse("change-class", args=[classroom.pk]), {"do": "new-code"})
    classroom.refresh_from_db()
    assert classroom.code != old_code

    expect(board.locator("#link")).to_have_value(re.compile(classroom.code))
    expect(board.get_by_role("link", name="Google")).to_have_attribute(
        "href", re.compile(classroom.code)
    )
    expect(projector.locator("#code")).to_have_text(classroom.spaced_code)
    drawn = [page.locator(".qr path").last.get_attribute("d") for page in (projector, board)]
    projector.reload()
    assert drawn == [projector.locator(".qr path").last.get_attribute("d")] * 2


def test_a_server_that_is_down_for_longer_than_the_time_left_scores_nobody(browse, server):
    lesson = make_assignment(students=2)
    [match] = start_lesson(lesson)
    page = browse(students_at(match)[0], match.get_absolute_url())
    eventually(match.seats.exclude(seen_at=None).exists)
    server.stop()
    try:
        # Moving every time that is stored back is the same as waiting for half an hour.
        for model in (Assignment, type(match), Seat):
            times = [f.name for f in model._meta.fields if f.get_internal_type() == "DateTimeField"]
            model.objects.update(**{name: F(name) - timedelta(minutes=30) for name in times})
    finally:
        server.start()
    board = browse(lesson.teacher, lesson.get_absolute_url())
    expect(board.locator("#time-left")).to_have_text(re.compile("2[345] minutes left"))
    eventually(match.seats.filter(seen_at__gt=timezone.now() - timedelta(minutes=5)).exists)
    expect(page.locator("#result")).to_have_count(0)
    assert not Move.objects.exists()


def test_a_home_page_that_waits_is_left_alone_until_start(browse):
    lesson = make_assignment(game="timeline", students=2)
    student = lesson.classroom.students.first()
    page = browse(student, reverse("student-home"))
    page.wait_for_event("response", lambda reply: "/check-in/" in reply.url and reply.status == 204)
    # She comes back from another tab.
    with page.expect_request(lambda request: "lobby=" in (request.post_data or "").split("&")):
        wake(page)
    expect(page.get_by_text("Wait here for your teacher to start")).to_be_visible()
    start_lesson(lesson)
    expect_at_her_table(page, student, lesson)


def test_a_home_page_that_waits_follows_her_name_her_language_and_her_text_size(browse):
    student = make_assignment(game="timeline", students=2).classroom.students.first()
    page = browse(student, reverse("student-home"))
    Student.objects.filter(pk=student.pk).update(first="Corita")
    Player.objects.filter(student=student).update(language="es", large_text=True)
    wake(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("¡Hola, Corita!")
    expect(page.locator("html[lang=es] body.large-text")).to_be_visible()
    page.wait_for_event("response", lambda reply: "/check-in/" in reply.url and reply.status == 204)
