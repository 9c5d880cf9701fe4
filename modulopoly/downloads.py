"""An edition's file and its box, for the pages and for the API."""

from django.http import HttpResponse

from accounts import heavy
from accounts.limits import Limit
from accounts.models import User
from documents.errors import Remark
from documents.writing.downloads import download
from modulopoly import queries, standard
from modulopoly.box import box_pdf
from modulopoly.models import Edition
from modulopoly.reading import edition_file

BOXES = Limit("modulopoly_boxes", times=20, seconds=600)


def file_of(edition: Edition, user: User) -> HttpResponse:
    whole = heavy.run(user, queries.whole, edition, user, closed_too=True)
    return download(edition_file.written(whole), edition.name, "json")


def box_of(edition: Edition, user: User, *, closed_too: bool) -> tuple[HttpResponse, list[Remark]]:
    whole = heavy.run(user, queries.whole, edition, user, closed_too=closed_too)
    BOXES.spend(user.pk)
    box = heavy.cached(user, box_pdf, whole)
    return download(box.content, f"Modulopoly {edition.name}", "pdf"), list(box.remarks)


def standard_box(language: str) -> HttpResponse:
    box = heavy.cached(None, box_pdf, standard.edition(language))
    return download(box.content, f"Modulopoly {language}", "pdf")
