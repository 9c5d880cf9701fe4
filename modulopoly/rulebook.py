"""The rules in words, with an edition's amounts, for the rules page and for the box."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import asdict

from modulopoly.edition import Amounts


def sections(amounts: Amounts) -> list[tuple[str, str]]:
    texts = {
        _("The aim"): _(
            "Be the first to earn the CFC, the Swiss vocational diploma. Answer questions to "
            "earn knowledge points, buy a module of each of the four colours, and pass the exam."
        ),
        _("Setting out"): _(
            "Two to six play. Each picks a pawn, puts it on Start and takes %(start)s points from "
            "the Library, the bank of knowledge points. Each rolls the die, and the highest "
            "begins; those who tie roll again. Play passes to the left."
        ),
        _("On your turn"): _(
            "Roll the die and move along the arrows. You must stop on a Question square that you "
            "would pass. Pawns can share a square."
        ),
        _("Module squares"): _(
            "You may pay the square's price for a module card of its colour. A second card of a "
            "colour is sold only while one remains for each player who has none."
        ),
        _("Question squares"): _(
            "The player on your right draws a card and reads it. A right answer with no help "
            "earns %(unaided)s points. You may ask for the possible answers, and a right one "
            "then earns %(helped)s. A wrong answer earns nothing. Starting on Start, or being "
            "sent there, draws no question."
        ),
        _("Chance squares"): _(
            "Draw a card, show it, and do what it says. Some cards are a choice and some a duty. "
            "A protection is spent on the next card that would take your points, your turn or "
            "your place against your will. Nobody is sent to Start from the CFC square."
        ),
        _("The exam"): _(
            "With a module of each colour you may, in place of your roll, pay %(exam)s points and "
            "put your pawn on the CFC square. The player on your left reads you a question, and "
            "you may ask for the possible answers. Answer it right, then roll a 4, 5 or 6, and "
            "you have won."
        ),
        _("If you fail"): _(
            "You lose the fee and keep your modules. On your next turn choose one of the four "
            "Chance squares, draw no card for it, and roll and move from there."
        ),
        pgettext("Modulopoly's bank", "The Library"): _(
            "The Library pays what it has and no more, and nobody goes below 0 points. A deck "
            "that is used up is shuffled again."
        ),
    }
    return [(title, text % asdict(amounts)) for title, text in texts.items()]
