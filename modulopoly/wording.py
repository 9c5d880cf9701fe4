"""What a Chance card does, in words, for the screen and for the box."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from modulopoly.edition import ChanceCard, Effect, Kind

KIND_NAMES = {
    Kind.GAIN: gettext_lazy("Gain points"),
    Kind.LOSE: gettext_lazy("Lose points"),
    Kind.GIVE: gettext_lazy("Give points to a player"),
    Kind.TAKE: gettext_lazy("Take points from a player"),
    Kind.MISS_TURN: gettext_lazy("Miss a turn"),
    Kind.SEND_TO_START: gettext_lazy("Send a player to Start"),
    Kind.PROTECTION: gettext_lazy("Keep a protection"),
    Kind.ROLL_AGAIN: gettext_lazy("Roll again"),
    Kind.MOVE: gettext_lazy("Move some squares"),
    Kind.QUESTION: gettext_lazy("Answer a surprise question"),
}


def rule_of(card: ChanceCard) -> str:
    return " ".join(map(_sentence, card.effects))


def _sentence(effect: Effect) -> str:
    size = abs(effect.amount)
    match effect.kind:
        case Kind.GAIN:
            sentence = _("Gain %(n)s points.")
        case Kind.LOSE:
            sentence = _("Lose %(n)s points.")
        case Kind.GIVE:
            sentence = _("Give %(n)s points to a player of your choice.")
        case Kind.TAKE:
            sentence = _("Take %(n)s points from a player of your choice.")
        case Kind.MOVE if effect.amount > 0:
            sentence = ngettext("Go forward %(n)s square.", "Go forward %(n)s squares.", size)
        case Kind.MOVE:
            sentence = ngettext("Go back %(n)s square.", "Go back %(n)s squares.", size)
        case Kind.SEND_TO_START:
            sentence = _("Send a player of your choice to Start.")
        case Kind.PROTECTION:
            sentence = _("Keep this protection: it stops the next Chance card that would harm you.")
        case _:
            sentence = f"{KIND_NAMES[effect.kind]}."
    return sentence % {"n": size}
