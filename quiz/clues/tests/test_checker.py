import csv
import io
import json
import lzma
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from documents.dictionary import lexicon
from documents.dictionary.lexicon import DATA
from quiz.clues import Card, Reason, Verdict, check
from quiz.clues.texts import card_words
from quiz.clues.wording import explain

HEART = Card("Corazón", description="Músculo que bombea la sangre por las arterias del cuerpo.")


def verdicts(card, words, earlier=""):
    return {word: check(card, earlier.split(), word).verdict for word in words.split()}


def all_are(verdict, card, words, earlier=""):
    return verdicts(card, words, earlier) == dict.fromkeys(words.split(), verdict)


@pytest.mark.parametrize(
    ("card", "refused", "suspect", "ok"),
    [
        (Card("Ácido graso"), "ACIDO ácidos grasos ácido-base acid", "acidez antiácido", "aceite"),
        (Card("Raíz cuadrada"), "raíces cuadrado root square racine", "", "rata potencia"),
        (Card("Dividir"), "dividimos dividió dividiendo", "división subdividir", "divino"),
        (Card("Oferta"), "ofertas", "ofrecer ofrecemos", "oficina demanda"),
        (Card("Leche"), "leches", "lácteos lactosa", "lecho lechuga"),
        (Card("Lectura"), "lecturas", "leer leyendo legible", "ley libro"),
        (Card("Puerto"), "puertos port", "aeropuerto", "puerta puerro barco"),
        (Card("Caso"), "casos", "case", "casa casi ocaso"),
        (Card("Lógico"), "lógica lógicos", "ilógico", "logia"),
        (Card("Año"), "años year years", "yearly", "ano"),
        (Card("Fuego"), "fuegos fire", "cortafuegos fu3go", "juego luego"),
        (Card("Enzima"), "enzimas enzyme", "enzimático enzimma", "proteína"),
        (Card("ROM", "Read-Only Memory"), "rom memory memories memoria", "leer", "roma ron"),
        (Card("Memoria RAM"), "ram", "random aleatorio", "rama ramo"),
        (Card("Producto interior bruto"), "productos", "PIB", "pino"),
        (Card("Deuda"), "deudas", "deudor", "duda"),
        (Card("Simétrico"), "simétrica", "asimétrico", "simio"),
        (Card("Sincronización"), "", "sincro", "sin"),
        (Card("Cable coaxial"), "", "coax", "cabo"),
        (Card("Router", description="Une dos redes."), "routers", "enrutar", "rutina"),
        (Card("HTML5"), "html5", "html html4", "web"),
        (Card("C++"), "c++", "", "java"),
        (Card("Mouse", description="It is moved with the hand."), "mice ratón souris", "", "house"),
        (
            Card("Cheval", description="Un animal que l’on monte."),
            "chevaux caballo",
            "horse",
            "cheveu",
        ),
    ],
    ids=lambda value: getattr(value, "term", ""),
)
def test_words_of_the_term_their_kin_and_their_look_alikes(card, refused, suspect, ok):
    expected = {
        word: verdict
        for verdict, words in zip(Verdict, (ok, suspect, refused), strict=True)
        for word in words.split()
    }
    assert verdicts(card, " ".join(expected)) == expected


def test_two_words_of_the_description_are_allowed_and_no_more():
    assert all_are("ok", HEART, "arteria cuerpos", earlier="sangre amor")
    assert all_are("refused", HEART, "arteria bombean", earlier="sangre músculos")
    assert all_are("suspect", HEART, "arterial body", earlier="sangre músculos")


def test_a_third_word_is_only_suspect_when_an_earlier_one_was_a_guess():
    assert all_are("suspect", HEART, "arteria", earlier="sangre muscle")


def test_articles_prepositions_and_conjunctions_count_for_neither_rule():
    assert all_are("ok", replace(HEART, term="Ataque de corazón"), "de por la", "sangre músculo")
    assert all_are("ok", HEART, "sangre", earlier="por que")
    assert all_are("ok", Card("Parar la bomba"), "para la")


def test_a_word_is_not_given_twice():
    assert all_are("refused", HEART, "AMOR amores wifi", earlier="amor wi-fi")
    assert all_are("suspect", HEART, "amoroso love", earlier="amor")


@pytest.mark.parametrize(
    "word", ["", "dos palabras", "dos_palabras", "dos,palabras", "❤", "a" * 41]
)
def test_a_clue_is_one_word(word):
    assert check(HEART, [], word).verdict == "refused"


def test_there_are_eight_clues_at_most():
    assert check(HEART, list("12345678"), "amor").reason is Reason.TOO_MANY


def test_forbidden_words_count_as_the_term():
    found = check(replace(HEART, forbidden=["miocardio"]), [], "Miocardios")
    assert explain(found.reason, found.about) == "“miocardio” is forbidden for this term."


def test_the_teacher_has_the_last_word_both_ways():
    card = replace(HEART, overrides={"Corazones": True, "latido": False})
    assert verdicts(card, "corazones LATIDO") == {"corazones": "ok", "LATIDO": "refused"}
    assert all_are("refused", card, "corazones", earlier="corazones")


def test_a_ruling_holds_for_the_other_forms_of_the_word():
    card = replace(HEART, overrides={"latido": False, "corazones": True, "arteria": True})

    assert all_are("refused", card, "latidos corazón")
    assert all_are("suspect", card, "heartbeat")
    assert all_are("ok", card, "arterias", earlier="sangre cuerpo")
    assert all_are("refused", card, "arterias", earlier="arteria")


def test_a_translation_is_not_refused_in_a_rare_sense_or_as_a_word_of_the_cards_language():
    assert all_are("suspect", Card("SIFS", "Short Interframe Space"), "breve")
    assert check(Card("Rojo", description="El color de la sangre."), [], "red").verdict != "refused"


def test_a_word_of_any_length_costs_no_more_searches_than_a_long_one(monkeypatch):
    searches, find = [], lexicon._find
    monkeypatch.setattr(lexicon, "_find", lambda *key: searches.append(key) or find(*key))

    check(Card("x" * 4_000, "z" * 4_000, f"Un {'qw' * 2_000} raro", ["k" * 4_000]), [], "ﷺ" * 40)

    assert 0 < len(searches) < 1_000


def test_the_end_of_a_long_text_still_counts():
    filler = " ".join(f"w{n}" for n in range(8_000))
    card = Card("Corazón", "", f"Bombea sangre. {filler} arterias", [filler[:900], "miocardio"])

    assert all_are("refused", card, "arteria miocardios", earlier="bombea sangre")
    assert all_are("ok", card, "amor", earlier="bombea sangre")
    assert len(card_words(card.term, "", card.description, ()).description) < 200


def test_a_noun_that_looks_like_a_feminine_is_not_refused():
    assert check(Card("Cero"), [], "cera").verdict != "refused"


def test_every_spanish_entry_is_a_word_and_its_flags():
    lines = lzma.decompress((DATA / "spanish.tsv.xz").read_bytes()).decode().splitlines()
    entries = [e for line in lines if line.startswith("word:") for e in line.split("\t")[1:]]
    assert {entry.count("/") for entry in entries} == {1}


ANY_TEXT = st.text(st.characters() | st.sampled_from("aeiosnr -.'(2ñ\ud800"), max_size=24)


@given(term=ANY_TEXT, description=ANY_TEXT, earlier=st.lists(ANY_TEXT, max_size=3), word=ANY_TEXT)
def test_any_text_gets_a_verdict_with_a_reason(term, description, earlier, word):
    found = check(Card(term, "", description), earlier, word)
    assert explain(found.reason, found.about)
    assert check(Card(term, "", description), [*earlier, word], word).verdict == "refused"


def test_the_command_counts_only_the_words_that_stand(tmp_path):
    path = tmp_path / "terms.json"
    path.write_text(json.dumps([{"term": HEART.term, "description": HEART.description}]))
    output = io.StringIO()
    words = ["corazones", "sangre", "sangres", "cuerpo", "arteria"]

    call_command("check_clues", str(path), "corazon", *words, stdout=output)

    lines = [line.split("\t") for line in output.getvalue().splitlines()]
    assert [line[1] for line in lines] == ["refused", "ok", "refused", "ok", "refused"]
    assert lines[0] == ["corazones", "refused", "“Corazón” is in the term."]
    with pytest.raises(CommandError, match="The nearest is “Corazón”"):
        call_command("check_clues", str(path), "coraza", "amor")


def test_the_samples(samples):
    terms = json.loads((samples / "public/dixitnet/terminos.json").read_text("utf-8"))
    cards = {t["termino"]: Card(t["termino"], t["acronimo"], t["descripcion"]) for t in terms}
    accepted = {"refused": ["refused"], "caught": ["refused", "suspect"], "ok": ["ok"]}
    lines = (samples / "clues.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        found = check(cards[row["term"]], row["earlier"].split(), row["word"])
        assert found.verdict in accepted[row["expected"]], row
