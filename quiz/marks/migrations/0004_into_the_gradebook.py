from django.db import migrations

KIND, WEIGHT = "quiz", 100


def bring_across(apps, _schema_editor):
    """Each quiz becomes an activity of the whole course, with a column of its own."""
    Quiz, FinalMark = apps.get_model("quiz", "Quiz"), apps.get_model("marks", "FinalMark")
    Column, Activity, Mark = (apps.get_model("activities", n) for n in ("Column", "Activity", "Mark"))
    for quiz in list(Quiz.objects.filter(rehearsal=False, activity=None).order_by("pk")):
        same = {"course_id": quiz.course_id, "kind": KIND, "title": quiz.title}
        column = Column.objects.create(**same)
        Column.objects.filter(pk=column.pk).update(created_at=quiz.created_at)
        activity = Activity.objects.create(
            column=column,
            state="closed" if quiz.closed_at else "open",
            opened_at=quiz.created_at,
            closed_at=quiz.closed_at,
            **same,
        )
        Quiz.objects.filter(pk=quiz.pk).update(activity=activity)
        # A reopened quiz's come too, or closing it again would pay twice.
        finals = FinalMark.objects.filter(participant__quiz=quiz, participant__place__isnull=False)
        Mark.objects.bulk_create(
            Mark(
                activity=activity,
                place_id=place,
                value=mark,
                reason=reason or "",
                credits_earned=earned,
                credits_paid=paid,
            )
            for place, mark, reason, earned, paid in finals.order_by("pk").values_list(
                *("participant__place", "mark", "participant__override__reason"),
                *("credits_earned", "credits_paid"),
            )
        )

    Weighting, Habit = apps.get_model("gradebook", "Weighting"), apps.get_model("gradebook", "Habit")
    for each in apps.get_model("marks", "Preferences").objects.order_by("pk"):
        Weighting.objects.get_or_create(
            course_id=each.course_id, kind=KIND, defaults={"weight": WEIGHT, "policy": each.policy}
        )
        Habit.objects.get_or_create(course_id=each.course_id, defaults={"layout": each.layout})


class Migration(migrations.Migration):
    dependencies = [
        ("gradebook", "0001_initial"),
        ("marks", "0003_activities"),
        ("quiz", "0004_activities"),
    ]

    operations = [migrations.RunPython(bring_across, migrations.RunPython.noop)]
