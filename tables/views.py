from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, signed_in
from accounts.forms import showing_refusal
from tables import chat, lobby, queries, replays, services
from tables.forms import AudienceForm
from tables.game import Game, Seating, games
from tables.models import Table

ROOMS_SHOWN = 60
PAST_GAMES_SHOWN = 10


@allow(signed_in)
def all_games(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if not queries.games_for(user):
        raise Http404
    own = queries.with_seats(queries.tables_awaiting(user))
    past = queries.with_seats(queries.finished_games_of(user))[:PAST_GAMES_SHOWN]
    values = {
        "games": lobby.games_with_counts(user),
        "own": lobby.listings(own, user),
        "past": lobby.listings(past, user),
    }
    return render(request, "tables/lobby.html", values)


@allow(signed_in)
def rooms(request: SignedInRequest, key: str) -> HttpResponse:
    game = _game(request, key)
    found = queries.rooms_for(request.user).filter(game=key).order_by("-status", "-created_at")
    listed = lobby.listings(found[:ROOMS_SHOWN], request.user)
    listed.sort(key=lambda room: (not room.mine, not room.free))
    return render(request, "tables/rooms.html", {"game": game, "rooms": listed})


@allow(signed_in)
def new_table(request: SignedInRequest, key: str) -> HttpResponse:
    game, user = _game(request, key), request.user
    sent = request.POST if request.method == "POST" else None
    audience = AudienceForm(sent, user=user)
    options = game.options_form(sent, user=user) if game.options_form else None  # type: ignore[call-arg]
    if audience.is_valid() and (options is None or options.is_valid()):
        with showing_refusal(audience):
            chosen = options.cleaned_data if options else {}
            table = services.open_table(game=key, host=user, options=chosen, **audience.chosen())
            return redirect(game.url(table))
    values = {"game": game, "audience": audience, "options": options}
    return render(request, "tables/new.html", values)


@allow(signed_in)
@require_POST
def quick_play(request: SignedInRequest, key: str) -> HttpResponse:
    return redirect(_game(request, key).url(services.quick_play(game=key, user=request.user)))


@allow(signed_in)
@require_POST
def join(request: SignedInRequest, table_id: int) -> HttpResponse:
    found = _table(request, table_id)
    services.join(found, request.user)
    return redirect(games[found.game].url(found))


@allow(signed_in)
def table(request: SignedInRequest, table_id: int) -> HttpResponse:
    found = _table(request, table_id)
    if not games[found.game].has_screen:
        return redirect(games[found.game].url(found))
    return _screen(request, found, "tables/table-page.js")


@allow(signed_in)
def replay(request: SignedInRequest, table_id: int) -> HttpResponse:
    found = _table(request, table_id)
    if not (replays.exists(found) and games[found.game].has_screen):
        raise Http404
    return _screen(request, found, "tables/replay-page.js")


def _screen(request: SignedInRequest, table: Table, script: str) -> HttpResponse:
    game = games[table.game]
    [listing] = lobby.listings(queries.with_seats(Table.objects.filter(pk=table.pk)), request.user)
    link = f"{settings.PUBLIC_URL}{listing.url}"
    page = {
        "id": table.pk,
        "user": request.user.pk,
        "title": game.title,
        "description": listing.description,
        "script": static(game.script),
        "gathers": game.seating is Seating.GATHER,
        "hasChat": chat.is_on(table, request.user),
        "minSeats": game.min_seats,
        "maxSeats": game.max_seats,
        "sharesDevices": game.shares_devices,
        "bots": {**game.bot_labels, **{b: b for b in game.bots if b not in game.bot_labels}},
        "botBlurbs": game.bot_blurbs,
        "urls": {
            "link": request.build_absolute_uri(link),
            "table": listing.url,
            "occasion": table.occasion,
            "rooms": reverse("tables:rooms", args=[game.key]),
            "replay": reverse("tables:replay", args=[table.pk]),
            "rules": reverse(game.rules_url_name) if game.rules_url_name else None,
        },
    }
    return render(request, "tables/table.html", {"game": game, "page": page, "script": script})


def _game(request: SignedInRequest, key: str) -> Game:
    if key not in queries.games_for(request.user):
        raise Http404
    return games[key]


def _table(request: SignedInRequest, table_id: int) -> Table:
    found = queries.table_for(request.user, table_id)
    if found is None:
        raise Http404
    return found
