from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from shop import catalogue, services
from shop.models import Item, Slot


def _drawing_choices() -> list[tuple[Any, Any]]:
    by_slot = [
        (slot.label, [(path, PurePosixPath(path).stem) for path in paths])
        for slot in Slot
        if (paths := catalogue.drawings(slot))
    ]
    return [("", _("None, for a title")), *by_slot]


class ItemForm(forms.ModelForm):
    drawing = forms.ChoiceField(label=_("Drawing"), choices=_drawing_choices, required=False)

    def clean_drawing(self) -> str:
        slot = self.cleaned_data.get("slot", self.instance.slot)
        drawing = self.cleaned_data["drawing"]
        if slot and drawing not in (catalogue.drawings(slot) or [""]):
            raise forms.ValidationError(_("Choose a drawing of this kind. Only titles have none."))
        return drawing


@admin.register(Item)
class ItemAdmin(admin.ModelAdmin):
    form = ItemForm
    fields = ["slot", "name_en", "name_es", "name_fr", "drawing", "price", "stock", "on_sale"]
    list_display = ["picture", "__str__", "slot", "price", "stock", "on_sale", "sold"]
    list_display_links = ["__str__"]
    list_editable = ["price", "stock", "on_sale"]
    list_filter = ["slot", "on_sale"]
    search_fields = ["name_en", "name_es", "name_fr"]
    ordering = ["slot", "price"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Item]:
        return super().get_queryset(request).annotate(sold=Count("purchases"))

    def get_readonly_fields(self, request: HttpRequest, obj: Item | None = None) -> list[str]:
        return ["slot"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Item | None = None) -> bool:
        # A starting item would come back at the next start. It can be withdrawn from sale.
        return super().has_delete_permission(request, obj) and not (obj and obj.key)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        # The form then knows what stock the admin saw, and so whether they changed it.
        if db_field.name == "stock":
            options["show_hidden_initial"] = True
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Item, form: Any, change: bool) -> None:
        if change:
            services.edit(item=obj, fields=form.changed_data)
        else:
            obj.save()

    @admin.display(description=_("Drawing"))
    def picture(self, item: Item) -> str:
        return format_html('<img src="{}" alt="" height="44">', item.art) if item.art else ""

    @admin.display(description=_("Sold"), ordering="sold")
    def sold(self, item: Any) -> int:
        return item.sold
