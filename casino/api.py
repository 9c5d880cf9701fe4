"""What the casino's pages show and change. Play itself goes through the tables' API."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import access, switches
from accounts.rest.views import Pages, RuledView
from casino import limits, queries, serializers, services
from casino.models import ClosedHours, GameKey, Play
from refusals.wording import explain


@extend_schema(tags=["casino"])
class CasinoView(RuledView):
    pass


class Me(RuledView):
    rule = access.signed_in
    serializer_class = serializers.CasinoPlayer

    def get(self, request: Request) -> Response:
        """What you may stake now, and your totals against the odds."""
        leeway = limits.leeway(self.user.pk)
        refusal = leeway.refusal(leeway.credits)
        player = {
            "credits": leeway.credits,
            "spendable": leeway.spendable,
            "daily_loss_cap": leeway.daily_loss_cap,
            "limited_by": refusal and explain(refusal),
            "standings": queries.standings_of(self.user),
        }
        return Response(self.get_serializer(player).data)


class NewestFirst(Pages):
    ordering = "-pk"


class Plays(CasinoView):
    rule = access.signed_in
    serializer_class = serializers.CasinoPlay
    pagination_class = NewestFirst
    queryset = Play.objects.none()

    @extend_schema(operation_id="casino_plays_list", responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """Your rounds, newest first."""
        page = self.paginate_queryset(queries.plays(self.user))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class PastRound(CasinoView):
    rule = access.signed_in
    serializer_class = serializers.CasinoRound

    def get(self, request: Request, table: int, number: int) -> Response:
        """A settled round's seed, and what the table showed."""
        played = get_object_or_404(queries.rounds_shown_to(self.user), table=table, number=number)
        return Response(self.get_serializer(played).data)


class Ranking(CasinoView):
    rule = access.signed_in
    serializer_class = serializers.CasinoRanking

    def get(self, request: Request, course_id: int | None = None) -> Response:
        """The best 50 at blackjack, by net winnings."""
        if GameKey.BLACKJACK in switches.off_for(self.user):
            raise Http404
        ranked = queries.ranking(self.course if course_id else None)
        return Response(self.get_serializer({"results": ranked}).data)


class CourseRanking(Ranking):
    rule = access.course_member


class CourseLimits(CasinoView):
    rule = access.course_teacher
    serializer_class = serializers.CasinoLimits

    def get(self, request: Request, course_id: int) -> Response:
        """What the course's students may do at the casino."""
        return Response(self.get_serializer(queries.limits_of(self.course)).data)

    def put(self, request: Request, course_id: int) -> Response:
        """Close or open the casino, and set or lift the cap on a day's losses."""
        asked = self.sent()
        services.set_limits(teacher=self.user, course=self.course, **asked)
        return self.get(request, course_id)


class CloseHours(CasinoView):
    rule = access.course_teacher
    serializer_class = serializers.CasinoClosedHours

    @extend_schema(responses={201: serializer_class})
    def post(self, request: Request, course_id: int) -> Response:
        """Close the casino at these hours of each week."""
        asked = self.sent()
        weekday, start, end = (asked[key] for key in ("weekday", "start", "end"))
        [hours] = services.close_hours(
            teacher=self.user, course=self.course, weekdays=[weekday], start=start, end=end
        )
        return Response(self.get_serializer(hours).data, status.HTTP_201_CREATED)


class ReopenHours(CasinoView):
    rule = access.course_teacher

    @extend_schema(responses={204: None})
    def delete(self, request: Request, course_id: int, hours_id: int) -> Response:
        """Open the casino again at these hours."""
        hours = get_object_or_404(ClosedHours, course=self.course, pk=hours_id)
        services.reopen_hours(teacher=self.user, hours=hours)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("casino/me/", Me.as_view()),
    path("casino/plays/", Plays.as_view()),
    path("casino/ranking/", Ranking.as_view()),
    path("casino/rounds/<int:table>/<int:number>/", PastRound.as_view()),
    path("courses/<int:course_id>/casino/", CourseLimits.as_view()),
    path("courses/<int:course_id>/casino/hours/", CloseHours.as_view()),
    path("courses/<int:course_id>/casino/hours/<int:hours_id>/", ReopenHours.as_view()),
    path("courses/<int:course_id>/casino/ranking/", CourseRanking.as_view()),
]
