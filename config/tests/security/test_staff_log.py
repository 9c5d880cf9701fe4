import re

from django.conf import settings

from accounts.moderation.models import Act, Kind
from accounts.moderation.wording import ACTIONS, SUBJECTS


def actions_in_the_source():
    for app in {app.partition(".")[0] for app in settings.RECREO_APPS}:
        for file in (settings.CODE_DIR / app).rglob("*.py"):
            if "tests" not in file.parts and "log.record" in (source := file.read_text()):
                yield from re.findall(r'"([a-z]+\.[a-z_]+)"', source)


def test_every_action_and_subject_has_its_words(school):
    logged = list(Act.objects.all())
    actions = {*actions_in_the_source(), *(f"moderation.{kind}" for kind in Kind)}

    assert len(actions) > 50
    assert actions | {act.action for act in logged} <= set(ACTIONS)
    assert {act.subject.partition(":")[0] for act in logged if act.subject} <= set(SUBJECTS)
