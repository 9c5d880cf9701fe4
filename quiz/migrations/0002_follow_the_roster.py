from django.db import migrations, models


def copy_the_rosters_groups(apps, schema_editor):
    places = apps.get_model("courses", "Place").objects.filter(pk=models.OuterRef("place"))
    group = models.Subquery(places.values("group"))
    apps.get_model("quiz", "Participant").objects.update(roster_group=group)


class Migration(migrations.Migration):

    dependencies = [
        ('quiz', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='participant',
            name='roster_group',
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='participant',
            name='unticked_at',
            field=models.BigIntegerField(default=0),
        ),
        migrations.RunPython(copy_the_rosters_groups, migrations.RunPython.noop),
    ]
