from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class TableModerationConfig(AppConfig):
    default = True
    name = "staff"
    label = "table_moderation"


class StaffSiteConfig(admin_apps.AdminConfig):
    default = False
    default_site = "staff.site.StaffSite"
