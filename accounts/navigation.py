from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, add_link

add_link("account", Link(_("Your settings"), "accounts:profile", order=50))
add_link("settings", Link(_("Profile"), "accounts:profile", order=0))
add_link("settings", Link(_("Security"), "accounts:security", order=10))
add_link("settings", Link(_("Your data"), "accounts:privacy", order=30))
add_link("settings", Link(_("API tokens"), "accounts:tokens", order=40))
