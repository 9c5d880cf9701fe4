"""The headings and JSON keys of term lists: in Spain's languages, French, English and others."""

from django.utils.translation import pgettext_lazy

from documents.tabular import Field
from documents.text import listing

FIELDS = (
    Field(
        "term",
        pgettext_lazy("column", "Term"),
        listing(
            """terms término términos terme termes termo termos concepto conceptos concept
            concepte concepto/término término/concepto conceito palabra paraula word mot front
            anverso recto entrada entry vocablo notion begriff termine термин όρος"""
        ),
        required=True,
        beside={"description": ["nombre", "name", "nom", "título", "title", "titre"]},
        padding=listing("nombre nom name del du key clave clau cle vocabulary"),
    ),
    Field(
        "topic",
        pgettext_lazy("column", "Topic"),
        listing(
            """topics tema temas thème theme sujet unidad unitat unidade unité unit capítulo
            capítol chapter chapitre categoría category catégorie bloque lección lesson leçon
            deck thema тема θέμα módulo mòdul module bloc sección secció section semana setmana
            semaine week ud unidad-didáctica"""
        ),
        hints=["tema", "topic", "theme"],
    ),
    Field(
        "expansion",
        pgettext_lazy("column", "What the acronym stands for"),
        listing(
            """acrónimo acrónimos acronym acronyme acrònim siglas sigla sigle sigles expansió
            desarrollo développement stands-for forme-développée"""
        ),
        hints=["acronimo", "acronym", "acronyme", "siglas", "sigle", "expansion"],
    ),
    Field(
        "description",
        pgettext_lazy("column", "Description"),
        listing(
            """descripción descripció descrición descrição definición definició definition
            definiciones definitions descripciones meaning explicación explanation
            back reverso verso desc beschreibung descrizione definizione определение описание
            ορισμός περιγραφή"""
        ),
        required=True,
        hints=[
            "significado",
            "descripcion",
            "description",
            "descripcio",
            "definicion",
            "definition",
        ],
    ),
    Field(
        "forbidden",
        pgettext_lazy("column", "Forbidden words"),
        listing("""prohibidas prohibidos prohibides interdits interdites tabú taboo"""),
        hints=["prohibidas", "prohibides", "forbidden", "interdits", "tabu", "taboo"],
    ),
)
