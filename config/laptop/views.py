from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import heavy, visitors
from accounts.access import SignedInRequest, admin, allow
from config.laptop import shelf, wishes
from config.serving import lan

View = Callable[[SignedInRequest], HttpResponseBase]


def at_the_laptop(view: View) -> Callable[..., HttpResponseBase]:
    """A backup holds everything, so it never crosses the room's network."""

    @allow(admin)
    @wraps(view)
    def guarded(request: SignedInRequest) -> HttpResponseBase:
        if not (settings.ON_A_LAPTOP and visitors.is_loopback(request)):
            raise Http404
        return view(request)

    return guarded


@at_the_laptop
def computer(request: SignedInRequest) -> HttpResponse:
    wished = wishes.read()
    if wished.pending:
        if not wished.watched:
            wishes.change(watched=True)
        return render(request, "laptop/restarting.html", status=202)
    values = {
        "wished": wished,
        "address": settings.PUBLIC_URL,
        "others": [f"http://{address}:{wished.port}" for address in lan.addresses()[1:]],
        "backups": shelf.newest_first(),
        "folder": shelf.folder(),
        "largest": settings.LARGEST_UPLOAD,
    }
    return render(request, "laptop/computer.html", values)


@at_the_laptop
@require_POST
def set_phones(request: SignedInRequest) -> HttpResponse:
    wishes.change(phones=request.POST.get("phones") == "yes", pending=True)
    return render(request, "laptop/restarting.html")


@at_the_laptop
@require_POST
def back_up(request: SignedInRequest) -> HttpResponse:
    heavy.run(request.user, shelf.back_up)
    messages.success(request, _("The backup is made. Download it, and keep it somewhere else."))
    return redirect("laptop:computer")


@at_the_laptop
def download(request: SignedInRequest) -> FileResponse:
    return FileResponse(shelf.path_of(request.GET.get("name", "")).open("rb"), as_attachment=True)


@at_the_laptop
@require_POST
def restore(request: SignedInRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    path = shelf.take_in(upload) if upload else shelf.path_of(request.POST.get("name", ""))
    wishes.change(restore=path.name, language=get_language(), pending=True)
    return render(request, "laptop/restarting.html")
