from typing import Any

import msgspec
from rest_framework import serializers

from modulopoly import edition as data
from modulopoly import standard
from modulopoly.models import Audience
from modulopoly.reading import drafts, edition_file

TEXT = serializers.CharField


def _points(least: int = 0) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least, max_value=data.LARGEST_AMOUNT, help_text="A multiple of 50."
    )


def _ids() -> serializers.ListField:
    each = serializers.IntegerField(min_value=1, max_value=2**53)
    return serializers.ListField(child=each, max_length=data.MOST_QUESTIONS)


def _converted(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(edition_file.cleaned(value), kind)
    except msgspec.ValidationError as error:
        raise serializers.ValidationError(str(error)) from None


class ModulopolyModule(serializers.Serializer):
    name = TEXT(max_length=data.LONGEST_NAME)
    subject = TEXT(max_length=data.LONGEST_NAME, allow_blank=True)
    price = _points()


class ModulopolySide(serializers.Serializer):
    name = TEXT(max_length=data.LONGEST_NAME)
    colour = serializers.RegexField(r"^#[0-9a-fA-F]{6}$")
    modules = ModulopolyModule(many=True, help_text="Four.")


class ModulopolyAmounts(serializers.Serializer):
    start = _points()
    unaided = _points(data.SMALLEST_NOTE)
    helped = _points(data.SMALLEST_NOTE)
    exam = _points()


class ModulopolyBoard(serializers.Serializer):
    sides = ModulopolySide(many=True, help_text="Four.")
    amounts = ModulopolyAmounts()


class ModulopolyEffect(serializers.Serializer):
    kind = serializers.ChoiceField([kind.value for kind in data.Kind])
    amount = serializers.IntegerField(default=0)


class ModulopolyChanceCard(serializers.Serializer):
    text = TEXT(max_length=data.LONGEST_CHANCE_TEXT)
    effects = ModulopolyEffect(many=True)
    optional = serializers.BooleanField(default=False)


class ModulopolyListed(serializers.Serializer):
    id = serializers.IntegerField(read_only=True, help_text="A table's option `edition`.")
    course = serializers.IntegerField(read_only=True, source="course_id")
    name = TEXT(max_length=data.LONGEST_TITLE)
    language = serializers.ChoiceField(standard.LANGUAGES)
    audience = serializers.ChoiceField(Audience.values)
    downloadable = serializers.BooleanField()


class ModulopolyEdition(ModulopolyListed):
    board = ModulopolyBoard()
    chance = ModulopolyChanceCard(many=True)

    def validate_board(self, board: Any) -> data.Board:
        return _converted(board, data.Board)

    def validate_chance(self, chance: Any) -> tuple[data.ChanceCard, ...]:
        return _converted(chance, data.ChanceDeck)


class ModulopolyNewEdition(serializers.Serializer):
    name = TEXT(max_length=data.LONGEST_TITLE)
    source = serializers.IntegerField(  # type: ignore[assignment]
        required=False, min_value=1, max_value=2**53, help_text="The edition to copy."
    )
    language = serializers.ChoiceField(
        standard.LANGUAGES, default="en", help_text="With no `source`, of the standard edition."
    )
    with_questions = serializers.BooleanField(default=True)


class ModulopolyQuestion(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    question = TEXT(max_length=data.LONGEST_QUESTION)
    choices = serializers.ListField(child=TEXT(), max_length=data.MOST_CHOICES)
    answer = TEXT(max_length=data.LONGEST_CHOICE)
    also = serializers.ListField(child=TEXT(), max_length=data.MOST_CHOICES, default=list)
    topic = TEXT(allow_blank=True, default="", help_text="The name of one of the course's topics.")

    def validate(self, given: dict[str, Any]) -> data.Question:
        text, answer = given.pop("question"), given.pop("answer")
        try:
            return drafts.checked(drafts.Draft(None, text, right=[answer], **given))
        except drafts.Unusable as flaw:
            raise serializers.ValidationError({"question": str(flaw)}) from None


class ModulopolyTerms(serializers.Serializer):
    terms = _ids()


class ModulopolyBanked(serializers.Serializer):
    questions = _ids()


class ModulopolyUpload(serializers.Serializer):
    file = serializers.FileField()


class ModulopolyAdded(serializers.Serializer):
    added = serializers.IntegerField()
    left_out = serializers.ListField(child=TEXT())


class ModulopolyImported(serializers.Serializer):
    id = serializers.IntegerField()
    left_out = serializers.ListField(child=TEXT())


class ModulopolyMistake(serializers.Serializer):
    question = TEXT(source="card.question")
    answer = TEXT(source="card.answer")
    asked = serializers.IntegerField()
    wrong = serializers.IntegerField()
    helped = serializers.IntegerField()
    mistakes = serializers.DictField(child=serializers.IntegerField())
