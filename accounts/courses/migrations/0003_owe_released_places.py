from django.conf import settings
from django.db import migrations


def owe_released_places(apps, schema_editor):
    """A place that was released and is still free pays its next holder too."""
    Handover, Place = apps.get_model("courses", "Handover"), apps.get_model("courses", "Place")
    releases = apps.get_model("moderation", "Act").objects.filter(action="place.release")
    former = {act.subject: act.data.get("user") for act in releases.order_by("pk")}
    accounts = set(apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", flat=True))
    for pk in Place.objects.filter(user=None).values_list("pk", flat=True):
        if user_id := former.get(f"place:{pk}"):
            user_id = user_id if user_id in accounts else None
            Handover.objects.create(place_id=pk, user_id=user_id, taken=0)


class Migration(migrations.Migration):
    dependencies = [("courses", "0002_handover"), ("moderation", "0001_initial")]

    operations = [migrations.RunPython(owe_released_places, migrations.RunPython.noop)]
