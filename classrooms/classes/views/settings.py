"""A class's name, code and teachers, and archiving it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from classrooms.access import locking_posts, own_class, teacher_required
from classrooms.classes import changes
from classrooms.classes.forms import ClassNameForm, CoTeacherForm
from classrooms.classes.students import sign_everyone_out
from classrooms.models import Teacher


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@teacher_required
@locking_posts
def class_settings(request: HttpRequest, teacher: Teacher, class_id: int) -> HttpResponse:
    classroom = own_class(teacher, class_id)
    is_owner = classroom.owner_id == teacher.pk
    name_form = ClassNameForm(
        request.POST if "name" in request.POST else None,
        # A form writes even a refused name to its instance.
        instance=own_class(teacher, class_id),
        label_suffix="",
    )
    if name_form.is_valid():
        name_form.save()
        messages.success(request, _("Your changes are saved."))
        return redirect(classroom)
    adding = is_owner and "email" in request.POST
    teacher_form = CoTeacherForm(request.POST if adding else None, label_suffix="")
    if teacher_form.is_valid():
        classroom.teachers.add(teacher_form.teacher)
        done = _("%(email)s now sees this class among their own.")
        messages.success(request, done % {"email": teacher_form.teacher.email})
        return redirect("class-settings", classroom.pk)
    context = {
        "classroom": classroom,
        "is_owner": is_owner,
        "teachers": classroom.teachers.order_by("email"),
        "name_form": name_form,
        "teacher_form": teacher_form,
    }
    status = 400 if request.method == "POST" else 200
    return render(request, "classrooms/classes/settings.html", context, status=status)


@require_POST
@teacher_required
@locking_posts
def change(request: HttpRequest, teacher: Teacher, class_id: int) -> HttpResponse:
    classroom = own_class(teacher, class_id)
    match request.POST.get("do"):
        case "new-code":
            # A second press from an older page would undo the code that the first one made.
            if request.POST.get("seen-code", classroom.code) == classroom.code:
                changes.renew_code(classroom)
            done = _("The class has a new code. Old links and the code on old slips do not work.")
        case "sign-out":
            sign_everyone_out(classroom)
            done = _("Every student is signed out.")
        case "archive":
            changes.archive(classroom)
            messages.success(request, _("%(name)s is archived.") % {"name": classroom.name})
            return redirect("classes")
        case "unarchive":
            since = classroom.archived_at
            changes.unarchive(classroom)
            done = _("Students can sign in again, with the same code and words.")
            if since and classroom.assignments.filter(due_at__gte=since, ended_at__gte=since):
                messages.info(request, _("Homework stays closed until you move its due date."))
        case _:
            raise Http404
    messages.success(request, done)
    return redirect(classroom)


@require_POST
@teacher_required
def remove_teacher(
    request: HttpRequest, teacher: Teacher, class_id: int, teacher_id: int
) -> HttpResponse:
    """The owner removes a co-teacher, or a co-teacher leaves."""
    classroom = own_class(teacher, class_id)
    if teacher_id == classroom.owner_id or teacher.pk not in (teacher_id, classroom.owner_id):
        raise Http404
    if leaving := classroom.teachers.filter(pk=teacher_id).first():
        changes.remove_co_teacher(classroom, leaving)
    if teacher_id == teacher.pk:
        return redirect("classes")
    return redirect("class-settings", classroom.pk)
