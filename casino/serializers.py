from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.chance import fingerprint
from casino.models import Round
from casino.services import LARGEST_CAP


class CasinoStanding(serializers.Serializer):
    game = serializers.CharField()
    rounds = serializers.IntegerField()
    net = serializers.IntegerField()
    expected = serializers.FloatField(help_text="The net result that the odds predict.")


class CasinoPlayer(serializers.Serializer):
    credits = serializers.IntegerField()
    spendable = serializers.IntegerField()
    daily_loss_cap = serializers.IntegerField(allow_null=True)
    limited_by = serializers.CharField(
        allow_null=True, help_text="Why `spendable` is less than `credits`."
    )
    standings = CasinoStanding(many=True)


class CasinoRound(serializers.Serializer):
    table = serializers.IntegerField()
    number = serializers.IntegerField()
    game = serializers.CharField()
    seed = serializers.CharField()
    hash = serializers.SerializerMethodField()
    drawn = serializers.DictField(help_text="`pocket`, or `hands` and `dealer`.")
    at = serializers.DateTimeField()

    def get_hash(self, played: Round) -> str:
        return fingerprint(played.seed)


class CasinoPlay(serializers.Serializer):
    game = serializers.CharField()
    staked = serializers.IntegerField()
    returned = serializers.IntegerField()
    round = CasinoRound(allow_null=True, help_text="Null for a stake forfeited by leaving.")
    at = serializers.DateTimeField()


class CasinoRank(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="user.name")
    bot = serializers.BooleanField(source="user.is_bot")
    rounds = serializers.IntegerField()
    net = serializers.IntegerField()


class CasinoRanking(serializers.Serializer):
    results = CasinoRank(many=True)


@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})
class TimeOfDay(serializers.TimeField):
    format = "%H:%M"
    input_formats = ["%H:%M"]


class CasinoClosedHours(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    weekday = serializers.IntegerField(min_value=0, max_value=6, help_text="Monday is 0.")
    start = TimeOfDay()
    end = TimeOfDay(help_text="On the next day, if it is not after `start`.")


class CasinoLimits(serializers.Serializer):
    closed = serializers.BooleanField()
    daily_loss_cap = serializers.IntegerField(min_value=0, max_value=LARGEST_CAP, allow_null=True)
    closed_hours = CasinoClosedHours(source="course.casino_closed_hours", many=True, read_only=True)
