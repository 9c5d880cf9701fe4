"""Importing a list: the same request previews it and, with `apply`, saves it."""

from typing import Any, ClassVar

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from accounts.access import course_teacher
from accounts.courses.importing.forms import Source, read_upload
from accounts.courses.importing.importers import Importer
from accounts.refusals import Malformed, gettext_noop
from accounts.rest.views import RuledView
from documents.errors import FileError, listed
from documents.tabular import AmbiguousColumns, Choice


class ListImportSerializer(serializers.Serializer):
    file = serializers.FileField(required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or pasted rows.")
    sheet = serializers.CharField(required=False, max_length=200, help_text="A name, or `*`.")
    header_row = serializers.IntegerField(required=False, min_value=0, help_text="0 for none.")
    columns = serializers.ListField(
        child=serializers.RegexField(r"^[a-z_]+=.*$", max_length=200),
        required=False,
        max_length=20,
        help_text="Settles `ambiguous_columns`. Each is `field=heading or letter`, as `id=B`.",
    )
    remove_missing = serializers.BooleanField(default=False)
    apply = serializers.BooleanField(default=False, help_text="Otherwise it is a preview.")
    seen = serializers.CharField(
        default="", help_text="A preview's `fingerprint`: refuses if the course has changed since."
    )


class ListLineSerializer(serializers.Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a new line.")
    name = serializers.CharField()
    status = serializers.ChoiceField(["added", "returning", "changed", "unchanged", "missing"])
    changes = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="By field: what it was, and what it becomes.",
    )


class ListPlanSerializer(serializers.Serializer):
    saved = serializers.BooleanField()
    fingerprint = serializers.CharField()
    remarks = serializers.ListField(child=serializers.CharField())
    lines = ListLineSerializer(many=True)


class ImportView(RuledView):
    importer: ClassVar[Importer]
    rule = course_teacher
    serializer_class = ListImportSerializer
    parser_classes = [MultiPartParser, *RuledView.parser_classes]

    def run_import(self) -> Response:
        sent = self.sent()
        read = self._read(sent)
        plan = self.importer.plan(self.course, read)
        lines = [
            (line.item, line.status, {d.field: [d.was, d.becomes] for d in line.differences})
            for line in plan.lines
        ] + [(item, "missing", {}) for item in plan.missing]
        if sent["apply"]:
            self.importer.save(
                course=self.course,
                teacher=self.user,
                read=read,
                remove_missing=sent["remove_missing"],
                seen=sent["seen"] or plan.fingerprint,
            )
        shown = {
            "saved": sent["apply"],
            "fingerprint": plan.fingerprint,
            "remarks": listed(plan.remarks),
            "lines": [
                {"id": item.pk, "name": str(item), "status": status, "changes": changes}
                for item, status, changes in lines
            ],
        }
        return Response(shown)

    def _read(self, sent: dict[str, Any]) -> Any:
        if ("file" in sent) == ("text" in sent):
            message = gettext_noop("Choose a file or paste the rows: one of the two.")
            raise Malformed("no_list", message)
        chosen = dict(each.split("=", 1) for each in sent.get("columns", ()))
        known = [field.key for field in self.importer.fields]
        if not chosen.keys() <= set(known):
            message = gettext_noop("The fields are: %(fields)s.")
            raise Malformed("no_such_field", message, fields=", ".join(known))
        columns = {field: column or None for field, column in chosen.items()}
        choice = Choice(columns, sent.get("sheet"), sent.get("header_row"))
        try:
            if "file" in sent:
                source = read_upload(sent["file"])
            else:
                source = Source(gettext("Pasted text"), sent["text"].encode())
            return self.importer.read(source.content, source.name, choice)
        except FileError as error:
            code = "ambiguous_columns" if isinstance(error, AmbiguousColumns) else "bad_file"
            raise Malformed(code, "%(why)s", why=str(error)) from None
