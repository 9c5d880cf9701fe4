from django.contrib import admin
from django.http import HttpRequest

from modulopoly.models import Edition


@admin.register(Edition)
class EditionAdmin(admin.ModelAdmin):
    """To withdraw or delete an edition. Its teachers edit it on the site."""

    list_display = ["name", "course", "audience"]
    list_filter = ["audience"]
    list_select_related = ["course"]
    search_fields = ["name"]
    fields = ["name", "course", "audience"]
    readonly_fields = ["course"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
