"""Taking a place used to copy the roster's name to the account, which the whole site sees."""

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.db.models.functions import Left


def forget_copies(apps, schema_editor):
    places = apps.get_model("courses", "Place").objects.annotate(copied=Left("name", 120))
    own = places.filter(user=OuterRef("pk"), copied=OuterRef("display_name"))
    apps.get_model("accounts", "User").objects.filter(Exists(own), role="student").update(display_name="")


class Migration(migrations.Migration):
    dependencies = [("courses", "0005_switches_and_retention")]

    operations = [migrations.RunPython(forget_copies, migrations.RunPython.noop)]
