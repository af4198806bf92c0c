"""Quizzes, checks and warm-ups: what a teacher sets, and each student's sitting of one."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from content.cards.taxonomy import QuestionKind
from content.stock import translate_stock
from games.models import Answer


class Check(models.Model):
    """Two quizzes on the same women of a deck: one before it is taught, and one after."""

    classroom = models.ForeignKey("Classroom", models.CASCADE, related_name="checks")
    deck = models.ForeignKey("content.Deck", models.SET_NULL, null=True, related_name="+")
    # Its unit's, or else the deck's, which outlasts the deck.
    name = models.CharField(max_length=80)
    women = models.ManyToManyField("content.Edition", related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return f"Check {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("deck-check", args=[self.pk])

    @property
    def title(self) -> str:
        """Its name in the reader's language, if that is a ready deck's or a ready unit's."""
        deck = self.deck
        return deck.title if deck and deck.name == self.name else translate_stock(self.name)

    @property
    def before(self) -> "Quiz":
        return self._half(Answer.Occasion.BEFORE)

    @property
    def after(self) -> "Quiz":
        return self._half(Answer.Occasion.AFTER)

    def _half(self, occasion: Answer.Occasion) -> "Quiz":
        return next(quiz for quiz in self.quizzes.all() if quiz.occasion == occasion)


class QuizQuerySet(models.QuerySet["Quiz"]):
    def open_at(self, now: datetime) -> "QuizQuerySet":
        return self.filter(Q(closes_at=None) | Q(closes_at__gt=now), opens_at__lte=now)

    def end_warm_ups(self) -> None:
        now = timezone.now()
        self.filter(occasion=Answer.Occasion.WARM_UP).open_at(now).update(closes_at=now)


class Quiz(models.Model):
    """Set for a whole class: a quiz from memory, one half of a check, or a warm-up."""

    classroom = models.ForeignKey("Classroom", models.CASCADE, related_name="quizzes")
    occasion = models.CharField(max_length=10, choices=Answer.Occasion)
    deck_check = models.ForeignKey(
        Check, models.CASCADE, null=True, blank=True, related_name="quizzes"
    )
    # Each is empty while it waits for the teacher's button.
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    # Where a warm-up stands. Each slide has two steps: its question, and then its answer.
    step = models.PositiveSmallIntegerField(default=0)
    furthest_step = models.PositiveSmallIntegerField(default=0)

    objects = QuizQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "quizzes"
        constraints = [
            models.UniqueConstraint(fields=["deck_check", "occasion"], name="one_quiz_for_a_half")
        ]

    def __str__(self) -> str:
        return f"Quiz {self.pk}"

    @property
    def has_opened(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.has_opened and (self.closes_at is None or timezone.now() < self.closes_at)


class Sitting(models.Model):
    """One student's run through a few questions. Its answers are the `Answer`s that name it."""

    student = models.ForeignKey("Student", models.CASCADE, related_name="sittings")
    # Empty for a quiz that the student began by herself.
    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, blank=True, related_name="sittings")
    occasion = models.CharField(max_length=10, choices=Answer.Occasion)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["quiz", "student"], name="one_sitting_of_a_quiz")
        ]

    def __str__(self) -> str:
        return f"Sitting {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("sitting", args=[self.pk])

    @property
    def key(self) -> str:
        """What its answers hold in `Answer.sitting`."""
        return str(self.pk)

    def answers(self) -> models.QuerySet[Answer]:
        return Answer.objects.filter(
            player=self.student.player_id, occasion=self.occasion, sitting=self.key
        )


class SittingQuestion(models.Model):
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="questions")
    edition = models.ForeignKey("content.Edition", models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=QuestionKind)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} of {self.edition_id} in sitting {self.sitting_id}"


class Slide(models.Model):
    """One of a warm-up's: a woman's question, or the year of an event or a first."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="slides")
    edition = models.ForeignKey("content.Edition", models.PROTECT, related_name="+")
    # Empty where the year is asked.
    kind = models.CharField(max_length=10, choices=QuestionKind, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.edition_id} in quiz {self.quiz_id}"


class YearGuess(models.Model):
    slide = models.ForeignKey(Slide, models.CASCADE, related_name="guesses", db_index=False)
    student = models.ForeignKey("Student", models.CASCADE, related_name="year_guesses")
    # Empty for "not yet".
    year = models.IntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "year guesses"
        constraints = [
            models.UniqueConstraint(fields=["slide", "student"], name="one_guess_for_a_slide")
        ]

    def __str__(self) -> str:
        return f"Guess of student {self.student_id} on slide {self.slide_id}"
