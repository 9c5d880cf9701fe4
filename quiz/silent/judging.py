from classroom.bank.content import Content, Kind, judged
from classroom.bank.queries import ready_to_ask
from classroom.terms import slips
from documents.answers import Verdict
from quiz.models import QuizTerm


class Judge:
    """Of what a crowd types for one term. It is as forgiving as practice."""

    def __init__(self, term_id: int) -> None:
        term = QuizTerm.objects.select_related("quiz__course", "source").get(pk=term_id)
        names = [term.text, term.expansion, *(term.source.accepted if term.source else ())]
        question = Content(Kind.TEXT, term.text, accepted=tuple(filter(None, names)))
        [self._question] = ready_to_ask(term.quiz.course, [question])
        self._jargon = slips.words_of(term.quiz.course)

    def verdict(self, typed: str) -> Verdict:
        return slips.forgiven(judged(self._question, typed), self._jargon)
