"""The student's side of joining: a code, a claim and the wait, or a slip."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import signing_in
from accounts.access import SignedInRequest, allow, anyone, signed_in
from accounts.courses import arrivals, codes, namesakes, queries
from accounts.courses.arrivals import visitor_of
from accounts.courses.forms import ClaimForm, CodeForm, NewcomerForm, SlipForm
from accounts.courses.models import Course, Place
from accounts.courses.services import joining, slips
from accounts.forms import SignInForm, showing_refusal
from accounts.models import User
from accounts.views.signing_in import admit


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        code, visitor = codes.tidy(form.cleaned_data["code"]), visitor_of(request)
        with showing_refusal(form):
            joining.WRONG_CODES.check(visitor)
            if url := arrivals.page_for_other_code(code):
                return redirect(url)
            if len(code) == codes.SLIP_CODE_LENGTH:
                return redirect("courses:use_slip", slips.find(code=code, visitor=visitor).code)
            course = joining.find_course(code=code, visitor=visitor)
            return redirect("courses:join_course", course.code)
    return render(request, "courses/join/code.html", {"form": form})


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def claim(request: HttpRequest, code: str) -> HttpResponse:
    course, user = joining.find_course(code=code, visitor=visitor_of(request)), _user(request)
    arrivals.remember_destination(request, course, request.GET.get("next", ""))
    if user and _is_member(user, course):
        return redirect(arrivals.destination(request, course))
    if user and request.method != "POST" and user.claims.filter(course=course, turned_down=False):
        return redirect("courses:waiting", course.pk)
    if user is None and (course.archived or not course.enrolment_open):
        return _behind_closed_doors(request, course)

    form = (ClaimForm if user else NewcomerForm)(request.POST or None)
    values = {"course": course, "form": form}
    if form.is_valid():
        typed, password = form.cleaned_data["identity"], form.cleaned_data.get("password", "")
        insists = "anyway" in request.POST
        with showing_refusal(form):
            place = joining.find_place(course=course, typed=typed, visitor=visitor_of(request))
            user = user or (None if insists else arrivals.returning(request, typed, password))
            if user is None and not insists and _seems_theirs_already(course, place):
                return render(request, "courses/join/claim.html", values | {"is_taken": True})
            user = user or joining.register(
                course=course, password=password, visitor=visitor_of(request), identity=typed
            )
            return _claim_as(request, user, course, place, by_email="@" in typed)
    return render(request, "courses/join/claim.html", values)


@allow(signed_in)
@never_cache
def waiting(request: SignedInRequest, number: int) -> HttpResponse:
    """`number` is the course's, which the claimant may not yet name anywhere else."""
    if course := queries.courses_of(request.user).filter(pk=number).first():
        if "enter" in request.GET:
            return redirect(arrivals.destination(request, course))
        return render(request, "courses/join/waiting.html", {"course": course})
    claim = request.user.claims.select_related("course").filter(course=number).first()
    if claim is None:
        return redirect("courses:join")
    if request.method == "POST":
        joining.withdraw(course=claim.course, user=request.user)
        again = request.session.get("joining") == claim.course.code
        return (
            redirect("courses:join_course", claim.course.code)
            if again
            else redirect("courses:join")
        )
    return render(request, "courses/join/waiting.html", {"course": claim.course, "claim": claim})


@allow(anyone)
@never_cache
@sensitive_post_parameters()
def use_slip(request: HttpRequest, code: str) -> HttpResponse:
    slip, user = slips.find(code=code, visitor=visitor_of(request)), _user(request)
    course = slip.place.course
    form = SlipForm(request.POST if request.method == "POST" else None)
    needs_password = user is None or slip.user is not None
    if not needs_password:
        del form.fields["password"]
    if form.is_valid():
        with showing_refusal(form):
            holder = slips.redeem(
                slip=slip, user=user, password=form.cleaned_data.get("password", "")
            )
            if needs_password:
                signing_in.start_session(request, holder)
            if slip.user:
                messages.success(request, _("You have a new password."))
            return redirect(arrivals.destination(request, course))
    values = {"course": course, "slip": slip, "form": form, "needs_password": needs_password}
    values["details"] = namesakes.details(course)
    return render(request, "courses/join/slip.html", values)


def _claim_as(
    request: HttpRequest, user: User, course: Course, place: Place | None, *, by_email: bool
) -> HttpResponse:
    if user != request.user:
        signing_in.start_session(request, user)
    if _is_member(user, course):
        return redirect(arrivals.destination(request, course))
    in_room = arrivals.is_in_room(request, course)
    joining.claim(course=course, user=user, place=place, by_email=by_email, in_room=in_room)
    # Trying again leads back to this code, and not to one that the teacher has made since.
    request.session["joining"] = course.code
    return redirect("courses:waiting", course.pk)


def _behind_closed_doors(request: HttpRequest, course: Course) -> HttpResponse:
    """Most who come signed out once enrolment has closed are in the course already."""
    # The form for a claim may have been opened before it closed.
    typed = request.POST.get("identity") or request.POST.get("username")
    sent = {"username": typed, "password": request.POST.get("password")}
    form = SignInForm(sent if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            user = signing_in.check_password(request, **form.cleaned_data)
            return admit(request, user, then=request.path)
    return render(request, "courses/join/closed.html", {"course": course, "form": form})


def _seems_theirs_already(course: Course, place: Place | None) -> bool:
    return place is not None and joining.is_taken(place) and not joining.is_wary(course)


def _is_member(user: User, course: Course) -> bool:
    return queries.courses_of(user).filter(pk=course.pk).exists()


def _user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
