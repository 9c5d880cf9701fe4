import io
import json
from contextlib import suppress
from dataclasses import astuple, replace

import pytest
from django.core.management import call_command
from hypothesis import given, settings

from classroom.terms.term_file import Entry, export_terms, read_terms
from documents.errors import FileError
from documents.tabular import ALL_SHEETS, AmbiguousColumns, Choice
from documents.tests.files import damaged, xlsx

CELL, DNA = "Unidad de vida, con membrana.", "Guarda los genes: A < T & más."
TERMS = [("Célula", "1", "", CELL, ()), ("ADN", "2", "Ácido desoxirribonucleico", DNA, ("DNA",))]
PAIRS = [("Célula", CELL), ("ADN", DNA)]
GLOSSARY = f"""<?xml version="1.0"?><GLOSSARY><INFO><NAME>Bio</NAME><ENTRIES>
<ENTRY><CONCEPT>Célula</CONCEPT><DEFINITION><![CDATA[<p dir="ltr">{CELL}</p>]]></DEFINITION>
<FORMAT>1</FORMAT><CATEGORIES><CATEGORY><NAME>1</NAME></CATEGORY></CATEGORIES></ENTRY>
<ENTRY><CONCEPT>ADN</CONCEPT><DEFINITION>Guarda los genes: A &lt; T &amp; más.</DEFINITION>
<FORMAT>2</FORMAT><CATEGORIES><CATEGORY><NAME>2</NAME></CATEGORY></CATEGORIES><ALIASES>
<ALIAS><NAME>DNA</NAME></ALIAS><ALIAS><NAME>Ácido desoxirribonucleico</NAME></ALIAS></ALIASES>
</ENTRY></ENTRIES></INFO></GLOSSARY>"""
RECORDS = [
    {"termino": "Célula", "tema": 1, "acronimo": None, "descripcion": CELL},
    {
        "term": "ADN",
        "topic": "2",
        "expansion": TERMS[1][2],
        "description": DNA,
        "forbidden": ["DNA"],
    },
]
WHOLE = {
    "JSON in two languages": json.dumps(RECORDS),
    "JSON under a key": json.dumps({"curso": "Bio", "terminos": RECORDS}),
    "JSON by topic": json.dumps(
        [{"tema": 1, "terminos": [record]} for record in RECORDS[:1]] + RECORDS[1:]
    ),
    "table": f"Thème;Terme;Sigle;Définition;Mots interdits\n1,0;Célula;;{CELL}\n"
    f"2;ADN;{TERMS[1][2]};{DNA};DNA",
    "topics as subtitles": f"Nombre;Siglas;Definición;Prohibidas\nTema 1\nCélula;;{CELL}\nTema 2\n"
    f"ADN;{TERMS[1][2]};{DNA};DNA",
    "JSON with a key for each topic": json.dumps({"Tema 1": RECORDS[:1], "Tema 2": RECORDS[1:]}),
    "Anki with named columns": "#separator:pipe\n#columns:Definition|Term|Topic|Acronym|Taboo\n"
    f"{CELL}|Célula|1\n{DNA}|ADN|2|{TERMS[1][2]}|DNA",
    "Moodle glossary": GLOSSARY,
    "a field on each line": f"Término: Célula\nTema: 1\nDescripción: {CELL}\n\nTérmino: ADN\n"
    f"Tema: 2\nSiglas: {TERMS[1][2]}\nDescripción: {DNA}\nProhibidas: DNA",
    "wordy headings": f"Nombre del término;Módulo;Siglas;Definición;Tabú\nCélula;1;;{CELL}\n"
    f"ADN;2;{TERMS[1][2]};{DNA};DNA",
}
FLASHCARDS = {
    "Quizlet": f"Célula\t{CELL}\nADN\t{DNA}\n",
    "Anki": "#separator:tab\n#html:true\n#guid column:1\n#tags column:4\n"
    f'"a#;"\t<b>Célula</b>\t{CELL}[sound:a.mp3]\t\nb\tADN\tGuarda los genes: A &lt; T &amp; más.\t',
    "Quizlet on one line": f"Célula\t{CELL};ADN\t{DNA};",
    "Russian headings": f"Термин\tОпределение\nCélula\t{CELL}\nADN\t{DNA}\n",
    "JSON by term": json.dumps({term: {"definition": text} for term, text in PAIRS}),
    "older Anki": f"Célula\t<div>{CELL}</div>\nADN\t{DNA}",
    "typed": f"- Célula: {CELL}\n\n- ADN – {DNA}",
    "typed under a title": f"Glosario\n\n**Célula**: {CELL}\n**ADN**: {DNA}",
    "Quizlet with commas": f"Célula,{CELL}\nADN,{DNA}\n",
    "Anki with a comment": f"#separator:tab\n# Biology\nCélula\t{CELL}\nADN\t{DNA}",
    "JSON object": json.dumps(dict(PAIRS)),
    "commas with no quotes": f"Term,Definition\nCélula,{CELL}\nADN,{DNA}",
}


def read(text, choice=None):
    return read_terms(text if isinstance(text, bytes) else text.encode(), "terms", choice)


@pytest.mark.parametrize("kind", WHOLE)
def test_one_list_however_it_was_saved(kind):
    assert [astuple(entry)[:5] for entry in read(WHOLE[kind]).terms] == TERMS


@pytest.mark.parametrize("kind", FLASHCARDS)
def test_lists_with_no_topics_go_into_one_and_say_so(kind):
    found = read(FLASHCARDS[kind])
    assert [(entry.term, entry.description) for entry in found.terms] == PAIRS
    assert "every term is in topic “1”" in str(found.remarks[-1])


def test_a_first_flashcard_is_not_taken_for_a_header():
    found = read("Tema\tAquello de lo que trata un texto.\nRima\tSonido que se repite.")
    assert [entry.term for entry in found.terms] == ["Tema", "Rima"]


def test_a_term_called_like_a_total_is_kept_in_json():
    assert read('[{"term": "Suma", "topic": 1, "description": "2"}]').terms[0].term == "Suma"


def test_a_quizlet_definition_can_take_two_lines():
    assert read('Pulgada\t"1 o\n2,54 cm\nPie\tDoce.').terms[0].description == '"1 o\n2,54 cm'


def test_anki_decks_are_topics_and_a_cloze_is_its_gap():
    text = "#separator:tab\n#deck column:1\nBio::Genes\tThe {{c1::gene::hint}} codes.\t\nBio\ta\tb"
    assert read(text).terms[0] == Entry("gene", "Genes", "", "The … codes.", row=3)


def test_anki_notes_with_the_description_in_front_are_asked_about():
    text = f"#separator:tab\n{CELL}\tCélula\n{DNA}\tADN"
    with pytest.raises(AmbiguousColumns, match="swapped") as doubt:
        read(text)
    found = read(text, Choice(columns=doubt.value.guess))
    assert [(entry.term, entry.description) for entry in found.terms] == PAIRS


def test_older_ankis_tags_are_topics():
    found = read(f"Célula\t{CELL}\tbio\nADN\t{DNA}\tbio")
    assert [entry.topic for entry in found.terms] == ["bio", "bio"]
    assert "C (Topic)" in str(found.remarks[0])


def test_sheets_called_like_topics_need_no_asking():
    sheets = {f"Tema {n}": [["Term", "Definition"], [f"t{n}", "x"]] for n in (1, 2)}
    assert [entry.topic for entry in read(xlsx(sheets)).terms] == ["1", "2"]


def test_a_typed_lists_subtitles_are_its_topics():
    found = read(f"Tema 1\nCélula: {CELL}\n\n## Genes\n- ADN (DNA, en inglés): {DNA}")
    assert [(e.topic, e.term) for e in found.terms] == [
        *(("1", "Célula"), ("Genes", "ADN (DNA, en inglés)"))
    ]


def test_a_topic_typed_in_another_case_is_the_same_topic():
    found = read("Tema;Término;Descripción\nGenética;a;x\nGENETICA;b;y")
    assert [entry.topic for entry in found.terms] == ["Genética", "Genética"]


def test_a_keyword_that_only_holds_the_terms_letters_is_no_expansion():
    glossary = GLOSSARY.replace("ADN", "Gen").replace(TERMS[1][2], "fragmento heredado")
    assert read(glossary).terms[1].forbidden == ("DNA", "fragmento heredado")


def test_a_merged_topic_holds_for_the_rows_below():
    found = read("Tema;Término;Descripción\n1;a;x\n;b;y\n2;c;z\n;d;w")
    assert [entry.topic for entry in found.terms] == ["1", "1", "2", "2"]


def test_sheets_read_together_are_topics():
    sheets = {name: [["Term", "Definition"], [name.lower(), "x"]] for name in ("Cells", "Genes")}
    found = read(xlsx(sheets), Choice(sheet=ALL_SHEETS))
    assert [entry.topic for entry in found.terms] == ["Cells", "Genes"]


def test_a_copy_counts_once_and_a_second_meaning_stays():
    found = read("Topic,Term,Definition\n1,Cell,Of life\n1,Cell,Of life\n2,Cell,Of a table")
    assert [entry.row for entry in found.terms] == [2, 4]
    assert [remark.row for remark in found.remarks] == [3, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Term,Definition\na,b\nc,\nd,e", "row 3: “c” has no description"),
        ('[{"term": "a", "description": "b"}, {"description": "c"}]', "row 2: the term of “c”"),
        ('[{"term": "a", "description": "b"}, 7]', "row 2: this entry is not an object"),
        ("Term,Definition,Topic\na,b, and c,1", "row 2: it has more cells"),
        ("a\tlong\nc\t\nd\tlonger", "row 2: “c” has no description"),
        ("<GLOSSARY/>", "no entries"),
    ],
)
def test_a_bad_entry_is_named(text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


@pytest.mark.slow
def test_five_thousand_terms_export_and_read_back():
    entries = [
        Entry(f"t{n}", ("01", "2", "Redes")[n % 3], "", "a\nb", ("x y",)) for n in range(5000)
    ]
    assert [replace(entry, row=0) for entry in read(export_terms(entries)).terms] == entries


@pytest.mark.slow
@settings(max_examples=400)
@given(damaged([text.encode() for text in (*WHOLE.values(), *FLASHCARDS.values())]))
def test_a_damaged_file_is_read_or_refused(data):
    with suppress(FileError):
        terms = read(data).terms
        assert all(entry.term and entry.topic and entry.description for entry in terms)
        assert b"\\u0000" not in export_terms(terms).replace(b"\\\\", b"")


def test_the_samples(samples):
    expected = json.loads((samples / "terms/expected.json").read_text("utf-8"))
    for path in samples.glob("terms/*"):
        output, errors = io.StringIO(), io.StringIO()
        call_command("read_terms", str(path), stdout=output, stderr=errors)
        assert (json.loads(output.getvalue()), errors.getvalue()) == (expected, ""), path
