import pytest
from django.urls import reverse

from classrooms.classes.changes import archive
from classrooms.lessons.locking import NotNow
from classrooms.models import Participation, Quiz
from classrooms.remembering.sittings import take_quiz
from classrooms.remembering.warm_ups import ENDS_WHEN_LEFT_FOR, showing, start_warm_up
from content.cards.editions import read_edition
from content.cards.values import Event, First
from games.matches.loading import load
from games.models import Answer
from tests.classrooms.factories import HTMX, make_assignment, start_lesson
from tests.classrooms.remembering.readers import day, make_women, read
from tests.factories import client_of, make_class, make_match, make_student

pytestmark = pytest.mark.django_db

EVENT = Event(slug="comet", text="She finds a comet", story="She did.", year=1847)
WILDCARD = First(slug="mars", text="A woman walks on Mars", story="None has.")


@pytest.fixture
def students():
    classroom = make_class()
    return [make_student(classroom, name) for name in ("Zephrine", "Quillon", "Ottoline")]


@pytest.fixture
def quiz(students):
    woman = read_edition(make_women(1)[0].edition_id)
    return start_warm_up(students[0].classroom, [(woman, "why"), (EVENT, ""), (WILDCARD, "")])


def step(quiz, number):
    client = client_of(quiz.classroom.owner)
    page = client.post(reverse("warm-up", args=[quiz.pk]), {"step": number}, follow=True)
    quiz.refresh_from_db()
    return page


def send(student, quiz, **form):
    url = reverse("warm-up-device", args=[quiz.pk])
    return client_of(student).post(url, {"step": quiz.step, **form}).text


def counts(page):
    return {bar.label: bar.count for bar in page.context["bars"]}


def test_it_is_made_of_the_very_questions_that_the_class_missed(students):
    ana = students[0]
    [her, _] = read(ana, make_women(2))
    Participation.objects.create(
        assignment=make_assignment(ana.classroom), student=ana, book=her.book
    )
    take_quiz(ana, lambda woman, kind: (woman.slug, kind) != ("woman-0", "why"), day(1))
    teacher = client_of(ana.classroom.owner)

    for _ in range(2):
        teacher.post(reverse("class-warm-up", args=[ana.classroom.pk]))

    quiz = Quiz.objects.get()
    assert quiz.slides.count() == 1 and showing(quiz).question.text == "The why of woman-0?"
    assert "Join in" in client_of(ana).get(reverse("student-home")).text


def test_the_projector_counts_answers_without_names_and_only_once_revealed(quiz, students):
    for student, choice in zip(students, ("Right why", "Wrong one", "Wrong one"), strict=True):
        device = send(student, quiz, choice=choice)
        assert "Your answer is in" in device and "is right" not in device
    send(students[1], quiz, choice="Right why")
    asking = step(quiz, 0)
    revealed = step(quiz, 1)

    assert "Answers in: 3 of 3" in asking.text
    assert "<progress" not in asking.text and "is right" not in asking.text
    assert counts(revealed) == {"Right why": 1, "Wrong one": 2, "Wrong two": 0}
    assert not any(student.first in revealed.text for student in students)
    assert "The long why passage." in send(students[1], quiz)


def test_nobody_answers_once_the_answer_has_been_shown(quiz, students):
    step(quiz, 1)
    assert "moved on" in send(students[0], quiz, choice="Right why", step=0)
    step(quiz, 0)

    assert "moved on" in send(students[0], quiz, choice="Right why")
    assert not Answer.objects.exists()


def test_years_are_counted_as_early_close_or_late(quiz, students):
    assert "1847" not in step(quiz, 2).text
    assert "Write a whole year" in send(students[0], quiz, year="long ago")
    for student, year in zip(students, ("69 BCE", "1857", "1858"), strict=True):
        assert "1847" not in send(student, quiz, year=year)
    assert counts(step(quiz, 3)) == {"Too early": 1, "Within 10 years": 1, "Too late": 1}

    step(quiz, 4)
    send(students[0], quiz, not_yet="1", year="")
    send(students[1], quiz, year="1999")
    assert counts(step(quiz, 5)) == {"Gave a year": 1, "Not yet": 1}
    assert "2 of 5" in step(quiz, 6).text and not quiz.is_open


def test_a_device_is_sent_nothing_until_the_step_changes_or_the_teacher_has_left(
    quiz, students, wait
):
    client, url = client_of(students[0]), reverse("warm-up-device", args=[quiz.pk])
    shown = {"shown": client.get(url).context["state"]}
    assert client.get(url, shown, headers=HTMX).status_code == 204

    wait(ENDS_WHEN_LEFT_FOR.total_seconds())

    assert "The warm-up is over." in client.get(url, shown, headers=HTMX).text
    assert "Join in" not in client.get(reverse("student-home")).text


def test_hidden_cards_and_secret_years_are_left_out(library, students):
    classroom, [hidden] = students[0].classroom, make_women(1)
    hidden.hidden_by.add(classroom.owner)
    running = load(make_match("firsts", [students[0].player], bots=1).pk)
    secret = running.frozen.cards[min(running.game.secret_cards(running.state))].card

    with pytest.raises(NotNow):
        start_warm_up(classroom, [(read_edition(hidden.edition_id), "fact"), (secret, "")])


@pytest.mark.parametrize(
    "go_on", [archive, lambda classroom: start_lesson(make_assignment(classroom, game="timeline"))]
)
def test_it_ends_when_the_teacher_goes_on_and_a_quiz_does_not(library, quiz, go_on):
    other = quiz.classroom.quizzes.create(occasion="quiz", opens_at=quiz.opens_at)
    go_on(quiz.classroom)
    assert [each for each in Quiz.objects.all() if each.is_open] == [other]


def test_with_nothing_to_ask_the_teacher_stays_on_her_board(library):
    lesson, anothers = make_assignment(), make_assignment()
    teacher, url = client_of(lesson.teacher), reverse("class-warm-up", args=[lesson.classroom_id])
    assert teacher.post(url, {"board": lesson.pk}).url == lesson.get_absolute_url()
    assert teacher.post(url, {"board": anothers.pk}).url == lesson.classroom.get_absolute_url()
