"""Term lists as Markdown, Word, Quizlet, Anki and Moodle write them."""

from xml.sax.saxutils import escape

import pytest
from django.utils import translation

from classroom.terms.term_file import read_terms
from documents.errors import FileError
from documents.tabular import AmbiguousColumns, Choice

CELL, GENE = "Unidad de vida, con membrana.", "Trozo de ADN; se hereda."


def read(text, choice=None):
    return read_terms(text.encode(), "terms", choice)


def pairs(text, choice=None):
    return [(entry.term, entry.description) for entry in read(text, choice).terms]


SAME_TERMS = {
    "prose before a list": f"# Bio\n\nLee esto, con calma.\n\n"
    f"*   **Célula:** {CELL}\n*   **Gen:** {GENE}",
    "prose with a colon": f"Importante: entran todas.\n\n"
    f"+ Célula: {CELL}\n+ Gen: {GENE}\n\nFin, por hoy.",
    "headings": f"# Glosario\n\n## Célula\n{CELL}\n\n## Gen\n\n{GENE}",
    "headings under prose": f"# Bio\nLas palabras.\n"
    f"### 1. Célula\n{CELL}\n### 2. *Gen* ###\n{GENE}",
    "underlined headings": f"Bio\n===\n\nCélula\n------\n{CELL}\n\nGen\n---\n{GENE}",
    "labelled fields": f"## Célula\n- **Définition** : {CELL}\n\n## Gen\n**Definició:** {GENE}",
    "a bullet under each heading": f"## Célula\n- {CELL}\n## Gen\n- {GENE}",
    "marks": "- __Célula__ – Unidad de **vida**, con [membrana](#m).\n"
    "- **`Gen`**: Trozo de `ADN`; se *hereda*. ![](a.png)",
    "wrapped lines": "1. **Célula**: Unidad de vida,\n   con membrana.\n"
    "2. **Gen**. Trozo de ADN;\nse hereda.",
    "a stray NUL": f"- **Célula**: {CELL}\0\n- **Gen**: {GENE}",
    "paragraphs": f"**Célula**: {CELL}\n\n**Gen** — {GENE}",
    "bold above the text": f"**Célula**  \n{CELL}\n\n**Gen**\n\n{GENE}",
    "definition list": f"Célula\n: {CELL}\n\nGen\n: {GENE}",
    "sub-items": f"- Célula\n  - {CELL}\n- **Gen**\n  - Definition: {GENE}",
    "front matter": f"---\ntitle: Bio\n---\n<!-- a, b -->\n- Célula: {CELL}\n- Gen: {GENE}",
    "a table": f"# Bio\n\nUnas palabras, pocas.\n\n| Término | Definición |\n|---|---|\n"
    f"| **Célula** | {CELL} |\n| `Gen` | {GENE} |",
    "Word's numbers": f"1.\tCélula: {CELL}\n2.\tGen: {GENE}",
    "Word's letters": f"Vocabulaire\na)\tCélula\xa0: {CELL}\nb)\tGen\xa0: {GENE}",
    "Word's bullets": f"\uf0b7\tCélula – {CELL}\n•\tGen: {GENE}",
    "Quizlet's own separator": f"Célula---{CELL}\nGen---{GENE}",
    "arrows": f"Célula -> {CELL}\nGen -> {GENE}",
    "equals": f"Célula = {CELL}\n\nGen = {GENE}",
    "two separators on one line": f"Célula::{CELL}##Gen::{GENE}##",
    "Anki with other keys": f"#name:Bio, 1\n#Separator:Tab\n#if matches:update\n"
    f"Célula\t{CELL}\nGen\t{GENE}",
}


@pytest.mark.parametrize("kind", SAME_TERMS)
def test_one_list_however_it_was_written(kind):
    assert pairs(SAME_TERMS[kind]) == [("Célula", CELL), ("Gen", GENE)]


def test_a_lists_numbers_are_never_its_terms():
    with pytest.raises(FileError, match="row 2: “Gen” has no description"):
        read(f"1.\tCélula: {CELL}\n2.\tGen")
    with pytest.raises(AmbiguousColumns):
        read("1.;Célula: unidad de vida\n2.;Gen: trozo de ADN")


def test_the_prose_that_is_left_out_is_named():
    remarks = read(SAME_TERMS["prose before a list"]).remarks
    assert "row 3: “Lee esto, con calma.”" in str(remarks[0])


def test_a_heading_above_terms_is_their_topic():
    found = read(
        "# Curso\n## Tema 1\n### Gen\nSe hereda.\n\nEjemplo: el color.\n"
        "### ADN\n- Siglas: Ácido d.\n"
        "- Definición: Una hélice.\n- Prohibidas: gen, doble\n## Redes\n- **IP**: Una dirección."
    )
    assert [(e.topic, e.term, e.expansion, e.description, e.forbidden) for e in found.terms] == [
        ("1", "Gen", "", "Se hereda.\nEjemplo: el color.", ()),
        ("1", "ADN", "Ácido d.", "Una hélice.", ("gen", "doble")),
        ("Redes", "IP", "", "Una dirección.", ()),
    ]


def test_an_item_above_terms_is_their_topic():
    found = read("- Redes\n  - **IP**: Una dirección.\n  - **MAC**: Otra.")
    assert [(e.topic, e.term) for e in found.terms] == [("Redes", "IP"), ("Redes", "MAC")]


def test_a_heading_with_nothing_below_it_is_named():
    remarks = read(f"## Célula\n{CELL}\n## Tejido\n## Gen\n{GENE}").remarks
    assert "row 3: “Tejido”" in str(remarks[0])


def test_signs_that_mark_nothing_stay():
    assert pairs("- Área: a * b * c\n- Lista: vector<int> o my_own_list") == [
        *(("Área", "a * b * c"), ("Lista", "vector<int> o my_own_list"))
    ]


def test_a_table_whose_cells_hold_lists_or_arrows_is_still_a_table():
    assert pairs('Term;Definition\nA;"x -> y\n- b: c"\nB;y -> z') == [
        *(("A", "x -> y\n- b: c"), ("B", "y -> z"))
    ]


@pytest.mark.parametrize(
    ("note", "term", "description"),
    [
        (r"{{c1::x^{2}}} is a square", "x^{2}", "… is a square"),
        (r"{{c1::\frac{a}{b^{2}} ::hint}} of {{c2::{1, 2}}}", r"\frac{a}{b^{2}}", "… of {1, 2}"),
        (r"\sqrt{{{c1::\{a\}}}} is odd", r"\{a\}", r"\sqrt{…} is odd"),
        ("{{c1::Lima, {{c2::Peru}}}} is a capital city", "Lima, Peru", "… is a capital city"),
        ("A block opens with {{c1::{}}", "{", "A block opens with …"),
        ("A {{c1::cell}} is a {{c1::cell}}", "cell", "A … is a …"),
    ],
)
def test_a_cloze_can_hold_braces(note, term, description):
    assert pairs(f"#separator:tab\n#html:false\n{note}\t") == [(term, description)]


@pytest.mark.parametrize(
    "text",
    [
        f"#deck column:1\nCélula\t{CELL}\nGen\t{GENE}",
        "#deck column:3\nBio\tCélula\nBio\tGen",
        f"#deck column:2\nCélula\t{CELL}\tbio\nGen\t{GENE}\tbio",
        f"#deck column:1\n#tags column:1\nBio\tCélula\t{CELL}",
    ],
)
def test_anki_notes_that_contradict_their_deck_column_are_asked_about(text):
    with pytest.raises(AmbiguousColumns, match=r"“#deck column:\d” does not fit its columns"):
        read(f"#separator:tab\n{text}")


def test_the_teachers_answer_overrules_the_deck_column():
    found = read(f"#deck column:1\nCélula\t{CELL}", Choice({"term": 0, "description": 1}))
    assert [(e.topic, e.term, e.description) for e in found.terms] == [("1", "Célula", CELL)]


def glossary(term, definition, kind=1):
    fields = f"<CONCEPT>{escape(term)}</CONCEPT><DEFINITION>{escape(definition)}</DEFINITION>"
    return f"<GLOSSARY><ENTRY>{fields}<FORMAT>{kind}</FORMAT></ENTRY></GLOSSARY>"


@pytest.mark.parametrize(
    "version",
    [
        '<span lang="{}" class="multilang">{}</span>',
        '<span class="multilang" lang="{}_x"><span>{}</span></span>\n',
        "{{mlang {}}}{}{{mlang}}",
    ],
)
@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", ("hello", "A: greeting")),
        ("es", ("hola", "A: saludo")),
        ("fr", ("hola", "A: saludo")),
    ],
)
def test_a_multilingual_entry_is_read_in_one_language(version, language, shown):
    term = version.format("es", "hola") + version.format("en", "hello")
    text = glossary(term, "A: " + version.format("es", "saludo") + version.format("en", "greeting"))
    with translation.override(language):
        assert pairs(text) == [shown]
    assert "several languages" in str(read(text).remarks[0])


def test_a_glossary_entry_in_markdown_is_plain_text():
    assert pairs(glossary("Gen", "Se **hereda**.", kind=4)) == [("Gen", "Se hereda.")]


def test_a_glossary_is_read_in_the_chosen_encoding():
    data = glossary("Işık", "Görülen dalga").encode("cp1254")
    assert read_terms(data, "f", Choice(encoding="cp1254")).terms[0].term == "Işık"
    assert "encoding was assumed" in str(read_terms(data, "f").remarks[0])


def test_markdown_has_a_size_limit():
    with pytest.raises(FileError, match="Markdown can take up to 2 MB"):
        read("# A\n" + "word " * 500_000)
    with pytest.raises(FileError, match="Markdown can have up to 12000 lines"):
        read("- **A**: b\n" * 12_001)


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        *((f"markdown-{kind}.md", "Router Switch") for kind in ("prose", "headings", "sub")),
        ("markdown-marks.md", "Router ping"),
        ("word-list.txt", "Célula Gen Tejido"),
        ("separator.txt", "Cell Gene"),
        ("anki-key.txt", "Cell"),
    ],
)
def test_the_samples_of_other_sources(samples, name, terms):
    found = read_terms((samples / "failing" / name).read_bytes(), name).terms
    assert [entry.term for entry in found] == terms.split()
    assert not any(set(entry.description) & set("*`[#:") for entry in found)
