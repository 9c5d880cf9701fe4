from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.templatetags.static import static
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

HIGHEST_PRICE = 1_000_000
LARGEST_STOCK = 1_000_000


class Slot(models.TextChoices):
    AVATAR = "avatar", _("Avatar")
    FRAME = "frame", pgettext_lazy("shop", "Frame")
    CARD_BACK = "card_back", _("Card back")
    FELT = "felt", _("Table felt")
    PAWN = "pawn", pgettext_lazy("shop", "Pawn")
    TITLE = "title", pgettext_lazy("shop", "Title")


class Item(models.Model):
    # Names an item of the starting catalogue, so that it is added only once.
    key = models.CharField(max_length=40, blank=True, editable=False)
    slot = models.CharField(pgettext_lazy("shop", "kind"), max_length=16, choices=Slot)
    name_en = models.CharField(_("name in English"), max_length=40)
    name_es = models.CharField(_("name in Spanish"), max_length=40, blank=True)
    name_fr = models.CharField(_("name in French"), max_length=40, blank=True)
    drawing = models.CharField(_("drawing"), max_length=100, blank=True)  # a static file
    price = models.PositiveIntegerField(_("price"), validators=[MaxValueValidator(HIGHEST_PRICE)])
    stock = models.PositiveIntegerField(
        _("stock"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(LARGEST_STOCK)],
        help_text=_("How many are left to sell. Leave it empty for no limit."),
    )
    on_sale = models.BooleanField(
        _("on sale"), default=True, help_text=_("Its owners keep an item that is withdrawn.")
    )

    class Meta:
        verbose_name = pgettext_lazy("shop", "item")
        verbose_name_plural = pgettext_lazy("shop", "items")
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="shop_key")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def names(self) -> dict[str, str]:
        english = self.name_en
        return {"en": english, "es": self.name_es or english, "fr": self.name_fr or english}

    @property
    def name(self) -> str:
        return self.names.get((get_language() or "")[:2], self.name_en)

    @property
    def art(self) -> str:
        return static(self.drawing) if self.drawing else ""

    def as_worn(self) -> dict[str, Any]:
        return {"art": self.art, "name": self.names}


class Purchase(models.Model):
    buyer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="purchases")
    item = models.ForeignKey(Item, models.PROTECT, related_name="purchases")
    paid = models.PositiveIntegerField()
    worn = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["buyer", "item"], name="shop_owned_once")]

    def __str__(self) -> str:
        return f"{self.buyer_id}: {self.item_id}"
