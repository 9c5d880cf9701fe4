from django.utils.translation import gettext

from refusals import Refused


def explain(refusal: Refused) -> str:
    """The refusal in the active language."""
    message = gettext(refusal.message)
    return message % refusal.details if refusal.details else message
