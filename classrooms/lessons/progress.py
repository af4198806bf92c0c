"""How far each student is toward an assignment's goal."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.models import Assignment, Participation, Student, Table
from games.models import Book, Encounter, Move, Seat
from games.rules.interface import Call


class Status(TextChoices):
    BLANK = "blank", _("Not started")
    STARTED = "started", _("Started")
    DONE = "done", pgettext_lazy("status of work", "Done")
    # Only once homework has closed.
    MISSED = "missed", pgettext_lazy("status of work", "Missed")
    UNFINISHED = "unfinished", _("Unfinished")
    LATE = "late", _("Done late")


@dataclass(frozen=True)
class Progress:
    participation: Participation
    met: int
    read: int
    moved: bool
    """The student made a move themselves. A stand-in's moves do not count."""
    read_late: int = 0
    """How many of the stories were read after the due date."""
    played_out: bool = True
    """The student played a homework match to its end, before the closing could score it."""

    @property
    def wrote(self) -> bool:
        return bool(self.participation.book.wrote_about)

    @property
    def left_to_read(self) -> int:
        part = self.participation
        if part.with_the_class and part.assignment.ended_at:
            # The teacher chose how many stories there were.
            return 0
        return max(0, part.assignment.reading_goal - self.read)

    @property
    def left_to_write(self) -> bool:
        part = self.participation
        return part.assignment.writing_goal and not part.book.meets_writing_goal

    @property
    def owes_evidence(self) -> bool:
        """A unit's writing asks for a sentence of her story, until the teacher has scored it."""
        part = self.participation
        settled = part.book.evidence or part.book.rubric_total is not None
        return part.assignment.is_writing and not settled

    @property
    def has_book(self) -> bool:
        return self.participation.book.status != Book.Status.UNWRITTEN

    @property
    def began(self) -> bool:
        return bool(self.moved or self.read or self.wrote or self.participation.with_the_class)

    @property
    def is_homework(self) -> bool:
        part = self.participation
        return part.make_up or part.assignment.mode == Assignment.Mode.HOMEWORK

    @property
    def left_to_play(self) -> bool:
        """With nothing to read or write, homework is to finish a match. In class the bell may."""
        assignment = self.participation.assignment
        only_playing = not assignment.reading_goal and not assignment.writing_goal
        return not self.has_book or (only_playing and self.is_homework and not self.played_out)

    @property
    def reached_goal(self) -> bool:
        owes_writing = self.left_to_write and not self.participation.with_the_class
        owes = self.left_to_play or self.left_to_read or owes_writing or self.owes_evidence
        return self.began and not owes

    @property
    def status(self) -> Status:
        closed = self.is_homework and has_closed(self.participation.assignment)
        if not self.began:
            return Status.MISSED if closed else Status.BLANK
        if not self.reached_goal:
            return Status.UNFINISHED if closed else Status.STARTED
        return Status.LATE if closed and self._was_late else Status.DONE

    @property
    def _was_late(self) -> bool:
        part, assignment = self.participation, self.participation.assignment
        too_few_in_time = self.read - self.read_late < assignment.reading_goal
        return too_few_in_time or (assignment.writing_goal and part.writing_overdue)


def has_closed(assignment: Assignment) -> bool:
    """Whether it was homework, or had a make-up, and the due date has passed."""
    if assignment.due_at is None or assignment.open_as_homework:
        return False
    # Nobody missed homework that was closed before it opened.
    return assignment.opens_at is None or assignment.opens_at < assignment.due_at


def status_without_a_part(assignment: Assignment, student: Student) -> Status:
    """Of a student who never had a seat. Nobody misses what closed before they joined."""
    joined_in_time = assignment.due_at and student.player.created_at < assignment.due_at
    return Status.MISSED if joined_in_time and has_closed(assignment) else Status.BLANK


def with_play(participations: QuerySet[Participation]) -> QuerySet[Any]:
    """Adds `moved`, `read_late` and `played_out`, at a cost that no other assignment adds to."""
    matches = Table.matches.through.objects.filter(
        table__assignment=OuterRef(OuterRef("assignment"))
    )
    own_moves = Move.objects.filter(
        player=OuterRef("book__player"), match__in=matches.values("match")
    )
    cut_short = Move.objects.filter(
        match=OuterRef("match"), number=OuterRef("match__move_count"), action=Call.END_NOW.value
    )
    played_out = Seat.objects.filter(
        ~Exists(cut_short),
        book=OuterRef("book"),
        match__live=False,
        match__finished_at__isnull=False,
    )
    return participations.annotate(
        moved=Exists(own_moves),
        read_late=_encounters(Q(read_at__gt=OuterRef("assignment__due_at"))),
        played_out=Exists(played_out),
    )


def progress_of(participations: QuerySet[Participation]) -> list[Progress]:
    """In one query, however many there are and of however many assignments."""
    return _progress(participations.select_related("assignment", "student"))


def class_progress(assignment: Assignment) -> dict[int, Progress]:
    """By the student's id. A student who never had a seat is not in it."""
    return {p.participation.student_id: p for p in _progress(assignment.participations.all())}


def _progress(participations: QuerySet[Participation]) -> list[Progress]:
    rows = with_play(participations.select_related("book")).annotate(
        met=_encounters(Q(met_at__isnull=False)), read=_encounters(Q(read_at__isnull=False))
    )
    return [
        Progress(row, row.met, row.read, row.moved, row.read_late, row.played_out) for row in rows
    ]


def _encounters(condition: Q) -> Coalesce:
    """How many of the book's encounters meet the condition."""
    found = Encounter.objects.filter(condition, book=OuterRef("book")).order_by().values("book")
    return Coalesce(Subquery(found.annotate(count=Count("pk")).values("count")), 0)
