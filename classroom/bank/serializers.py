"""The values of `content` in the API. What has its default is left out of a response."""

from typing import Any

import msgspec
from rest_framework import serializers

from classroom.bank.content import Content, Kind, Reply, limits

KINDS = [kind.value for kind in Kind]


class ValueSerializer(serializers.Serializer):
    """Its fields check a request and make the schema. What comes out of it is a `value`."""

    value: Any

    def to_representation(self, instance: Any) -> Any:
        return msgspec.to_builtins(instance)

    def to_internal_value(self, data: Any) -> Any:
        return msgspec.convert(super().to_internal_value(data), self.value)

    def run_validators(self, value: Any) -> None:
        """It has none of its own, and DRF's way to run them needs a dictionary."""


def _text(help_text: str = "", *, required: bool = False) -> serializers.CharField:
    return serializers.CharField(
        required=required, allow_blank=True, trim_whitespace=False, help_text=help_text
    )


def _decimal(help_text: str) -> serializers.DecimalField:
    return serializers.DecimalField(
        None, None, required=False, allow_null=True, help_text=help_text
    )


def _many(child: Any, most: int, help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=child, max_length=most, required=False, help_text=help_text)


def _places(help_text: str) -> serializers.ListField:
    return _many(serializers.IntegerField(), limits.MOST_CHOICES, help_text)


class BankChoiceSerializer(serializers.Serializer):
    text = _text(required=True)
    right = serializers.BooleanField(required=False)
    share = _decimal("What it earns in a `choice` question although it is not right.")


class PairSerializer(serializers.Serializer):
    prompt = _text("Empty for a match that belongs to none.", required=True)
    match = _text(required=True)


class ScaleSerializer(serializers.Serializer):
    low = serializers.IntegerField()
    high = serializers.IntegerField()
    low_label = _text()
    high_label = _text()


class FigureSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="It is at `/pictures/<key>/small.webp` and `large.webp`.")
    description = _text()
    width = serializers.IntegerField(required=False)
    height = serializers.IntegerField(required=False)


class ContentSerializer(ValueSerializer):
    value = Content

    kind = serializers.ChoiceField(KINDS)
    text = _text("Markdown, with `$maths$` and code.", required=True)
    picture = FigureSerializer(required=False, allow_null=True)
    explanation = _text()
    choices = _many(BankChoiceSerializer(), limits.MOST_CHOICES, "An ordering's are in order.")
    pairs = _many(PairSerializer(), limits.MOST_CHOICES)
    shuffle = serializers.BooleanField(required=False, help_text="True unless it says otherwise.")
    accepted = _many(_text(required=True), limits.MOST_TYPED, "For `text`, with the key first.")
    wrong = _many(_text(required=True), limits.MOST_TYPED, "For `text`: these are never close.")
    number = _decimal("The key of a `number` question.")
    tolerance = _decimal("How far from `number` an answer may be.")
    scale = ScaleSerializer(required=False, allow_null=True, help_text="For an `opinion`.")
    wall = serializers.BooleanField(required=False, help_text="For `open`: not a word cloud.")


class WordingSerializer(serializers.Serializer):
    text = _text("Plain.", required=True)
    html = _text("Sanitised. Left out where the plain text says it all.")


class ShownSerializer(ValueSerializer, WordingSerializer):
    kind = serializers.ChoiceField(KINDS)
    picture = FigureSerializer(required=False)
    choices = WordingSerializer(many=True, required=False, help_text="Or items, matches, points.")
    prompts = WordingSerializer(many=True, required=False, help_text="A matching's.")
    scale = ScaleSerializer(required=False)
    wall = serializers.BooleanField(required=False)


class ReplySerializer(ValueSerializer):
    value = Reply

    text = _text("For `text`, `number` and `open`.")
    picks = _places(
        "Places in `choices`, from 0: the one picked, those ticked, all in order, "
        "or one for each prompt with -1 for none."
    )


class KeySerializer(ValueSerializer):
    text = _text("As in a right reply.")
    picks = _places("As in a right reply. A `choice` may have several, of which any is right.")
    partly = _places("The choices that earn a share.")
    tolerance = _text()
    explanation = WordingSerializer(required=False)
