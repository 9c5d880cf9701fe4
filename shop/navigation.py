from django.utils.translation import gettext_lazy as _

from accounts import menus, switches

menus.add_link("site", menus.Link(_("Shop"), "shop:catalogue", 40, switch="shop"))
switches.add(switches.Switch("shop", _("Shop"), package="shop"))
