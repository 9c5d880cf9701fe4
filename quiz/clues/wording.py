from django.utils.translation import gettext_lazy as _

from quiz.clues.verdicts import Reason

_SENTENCES = {
    Reason.FAIR: _("A fair clue."),
    Reason.FROM_DESCRIPTION: _("Counts as “%(word)s”, one of the two description words allowed."),
    Reason.ALLOWED_BY_TEACHER: _("The teacher allows it for this term."),
    Reason.REFUSED_BY_TEACHER: _("The teacher does not allow it for this term."),
    Reason.LIKE_REFUSED: _("Counts as “%(word)s”, which the teacher does not allow for this term."),
    Reason.NOT_ONE_WORD: _("A clue is one word."),
    Reason.TOO_LONG: _("Too long to be one word."),
    Reason.TOO_MANY: _("There are already eight clues."),
    Reason.IN_TERM: _("“%(word)s” is in the term."),
    Reason.IN_EXPANSION: _("“%(word)s” is in what the term stands for."),
    Reason.FORBIDDEN: _("“%(word)s” is forbidden for this term."),
    Reason.DERIVED: _("Of the same family as “%(word)s”, which counts as the term."),
    Reason.TRANSLATED: _("It is “%(word)s” in another language, which counts as the term."),
    Reason.INITIALS: _("It abbreviates “%(word)s”, which counts as the term."),
    Reason.REPEATED: _("“%(word)s” is already a clue."),
    Reason.LIKE_EARLIER: _("A derivative or a translation of “%(word)s”, which is already a clue."),
    Reason.THIRD_OF_DESCRIPTION: _("Counts as “%(word)s”, a third word of the description."),
}


def explain(reason: str, about: str = "") -> str:
    """A check's reason, in the active language."""
    return _SENTENCES[Reason(reason)] % {"word": about}
