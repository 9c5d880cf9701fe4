from django.utils.translation import gettext_lazy as _

from accounts import menus

menus.add_link("site", menus.Link(_("Shop"), "shop:catalogue", 40))
