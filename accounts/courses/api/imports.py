"""Importing a list: the same request previews it and, with `apply`, saves it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from accounts.access import course_teacher
from accounts.courses.importing.forms import Source, read_upload
from accounts.courses.importing.importers import Comparison, Importer
from accounts.courses.importing.plans import Doubt, Line, Plan
from accounts.courses.roster_file import MAX_STUDENTS
from accounts.rest.views import RuledView
from documents.errors import FileError, Remark, listed
from documents.tabular import AmbiguousColumns, Choice
from refusals import Malformed, gettext_noop


def pairings_field() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.RegexField(r"^[0-9]{1,6}=([0-9]{1,18}|new)$"),
        required=False,
        max_length=MAX_STUDENTS,
        help_text="Answers a preview's `doubts`, and so settles `pairing_needed`. Each is "
        "`line=id` or `line=new`, as `3=17`. An account and marks go with the id.",
    )


def answers_in(pairings: Sequence[str]) -> dict[int, int | None]:
    pairs = (each.split("=") for each in pairings)
    return {int(line): None if pk == "new" else int(pk) for line, pk in pairs}


class ListImportSerializer(serializers.Serializer):
    file = serializers.FileField(required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or pasted rows.")
    sheet = serializers.CharField(required=False, max_length=200, help_text="A name, or `*`.")
    header_row = serializers.IntegerField(required=False, min_value=0, help_text="0 for none.")
    encoding = serializers.CharField(
        required=False, max_length=40, help_text="Of a text file not in Unicode, as `cp1254`."
    )
    columns = serializers.ListField(
        child=serializers.RegexField(r"^[a-z_]+=.*$", max_length=200),
        required=False,
        max_length=20,
        help_text="Settles `ambiguous_columns`. Each is `field=heading or letter`, as `id=B`.",
    )
    pairings = pairings_field()
    remove_missing = serializers.BooleanField(default=False)
    apply = serializers.BooleanField(default=False, help_text="Otherwise it is a preview.")
    seen = serializers.CharField(
        default="", help_text="A preview's `fingerprint`: refuses if the course has changed since."
    )


class ListLineSerializer(serializers.Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a new line.")
    name = serializers.CharField()
    status = serializers.ChoiceField(
        ["added", "returning", "changed", "unchanged", "missing", "in_doubt"]
    )
    changes = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="By field: what it was, and what it becomes.",
    )


class ListDoubtSerializer(serializers.Serializer):
    line = serializers.IntegerField(help_text="Its position in `lines`, from 0.")
    name = serializers.CharField()
    candidates = ListLineSerializer(many=True, help_text="Who it may be, and what would change.")
    presumed_new = serializers.BooleanField(help_text="It needs no answer.")


class ListPlanSerializer(serializers.Serializer):
    saved = serializers.BooleanField()
    fingerprint = serializers.CharField()
    remarks = serializers.ListField(child=serializers.CharField())
    lines = ListLineSerializer(many=True)
    doubts = ListDoubtSerializer(many=True)


class ImportView(RuledView):
    importer: ClassVar[Importer]
    rule = course_teacher
    serializer_class: Any = ListImportSerializer
    parser_classes = [MultiPartParser, *RuledView.parser_classes]

    def run_import(self) -> Response:
        sent = self.sent()
        compared = self._compare(sent)
        plan = compared.plan
        answers = answers_in(sent.get("pairings", ()))
        # A preview that has gone stale is refused as such when it is saved.
        is_fresh = sent["seen"] in ("", plan.fingerprint)
        outcome = plan.settled(answers) if is_fresh and (answers or sent["apply"]) else plan
        shown = described(plan, outcome, saved=sent["apply"], remarks=self.in_words(plan.remarks))
        if self.importer.has_sections:
            shown["sections"] = [each._asdict() for each in plan.sections]
        if sent["apply"]:
            self.importer.save(
                course=self.course,
                teacher=self.user,
                read=compared.read,
                compared=compared,
                remove_missing=sent["remove_missing"],
                seen=sent["seen"] or plan.fingerprint,
                answers=answers,
            )
        return Response(shown)

    def in_words(self, remarks: Sequence[Remark]) -> list[str]:
        return listed(remarks)

    def _compare(self, sent: dict[str, Any]) -> Comparison:
        if ("file" in sent) == ("text" in sent):
            message = gettext_noop("Choose a file or paste the rows: one of the two.")
            raise Malformed("no_list", message)
        chosen = dict(each.split("=", 1) for each in sent.get("columns", ()))
        known = [field.key for field in self.importer.fields]
        if not chosen.keys() <= set(known):
            message = gettext_noop("The fields are: %(fields)s.")
            raise Malformed("no_such_field", message, fields=", ".join(known))
        columns = {field: column or None for field, column in chosen.items()}
        encoding = sent.get("encoding") if "file" in sent else None
        choice = Choice(columns, sent.get("sheet"), sent.get("header_row"), encoding)
        ticked = list(filter(None, sent["sections"])) if "sections" in sent else None
        try:
            if "file" in sent:
                source = read_upload(sent["file"])
            else:
                source = Source(gettext("Pasted text"), sent["text"].encode())
            return self.importer.compare(
                course=self.course,
                teacher=self.user,
                choice=choice,
                sections=ticked,
                **source._asdict(),
            )
        except FileError as error:
            code = "ambiguous_columns" if isinstance(error, AmbiguousColumns) else "bad_file"
            raise Malformed(code, "%(why)s", why=str(error)) from None


def described(
    plan: Plan[Any], outcome: Plan[Any], *, saved: bool, remarks: Sequence[str] = ()
) -> dict[str, Any]:
    """`outcome` is the plan once its doubts are answered."""
    return {
        "saved": saved,
        "fingerprint": plan.fingerprint,
        "remarks": remarks,
        "lines": _lines(outcome),
        "doubts": [_doubt(doubt) for doubt in outcome.doubts],
    }


def _lines(plan: Plan[Any]) -> list[dict[str, Any]]:
    lines = [_line(line) for line in plan.lines]
    for doubt in plan.questions:
        lines[doubt.number]["status"] = "in_doubt"
    return lines + [_line(Line(item)) | {"status": "missing"} for item in plan.missing]


def _line(line: Line[Any]) -> dict[str, Any]:
    changes = {each.field: [each.was, each.becomes] for each in line.differences}
    return {"id": line.item.pk, "name": str(line.item), "status": line.status, "changes": changes}


def _doubt(doubt: Doubt[Any]) -> dict[str, Any]:
    return {
        "line": doubt.number,
        "name": str(doubt.item),
        "candidates": [_line(each.line) | {"name": str(each.known)} for each in doubt.candidates],
        "presumed_new": doubt.presumed_new,
    }
