"""A class of four, and what its people do."""

from django.test import Client
from django.urls import reverse

from accounts.courses.importing.roster import ROSTER
from accounts.courses.services import claims
from accounts.models import User
from documents.tabular import Choice

ANA, BRUNO, CARLA, WEI = "00000010X", "00000011B", "00000012N", "X0000013J"
PASSWORD = "a long walk home"
ROSTER_CSV = f"""DNI,Name,E-mail
{ANA},Ana Abad,ana@example.org
{BRUNO},Bruno Bravo,bruno@example.org
{CARLA},Carla Cano,carla@example.org
{WEI},Wei Wang,wei@example.org
"""


def import_roster(course, teacher, text, *, remove_missing=True):
    read = ROSTER.read(text.encode(), "class.csv", Choice())
    return ROSTER.save(course=course, teacher=teacher, read=read, remove_missing=remove_missing)


def url(name, *rows):
    return reverse(name if ":" in name else f"courses:{name}", args=[row.pk for row in rows])


def place(course, national_id):
    return course.places.get(national_id=national_id)


def claim(course, identity, password=PASSWORD, phone=None, **more):
    """Gives the phone, with its last page as `page`."""
    phone = phone or Client()
    sent = {"identity": identity, "password": password, **more}
    phone.page = phone.post(f"/join/{course.code}/", sent, follow=True)
    return phone


def user_of(phone):
    return User.objects.filter(pk=phone.session.get("_auth_user_id")).first()


def join(course, identity):
    phone = claim(course, identity)
    claims.approve_all(course=course, teacher=course.teachers.first(), unproven="@" in identity)
    return phone
