"""Articles, prepositions and conjunctions, which count for no rule. Written as lookup keys."""

from documents.text import listing

FUNCTION_WORDS = {
    "es": listing(
        """el la los las lo un una unos unas al del a ante bajo con contra de desde durante en entre
        hacia hasta mediante para por segun sin sobre tras traves y e ni o u pero sino que si porque
        aunque como cuando mientras pues"""
    ),
    "en": listing(
        """the a an about above across after against among as at before behind below between by
        during for from in into of off on onto over per through to towards under until upon via with
        within without and or nor but if because although than that when while whether"""
    ),
    "fr": listing(
        """le la les l un une des du de d au aux a apres avant avec chez contre dans depuis en entre
        par parmi pendant pour sans selon sous sur vers et ou mais donc ni car que qu si comme quand
        lorsque"""
    ),
    "ca": listing(
        """el la els les l un una uns unes al als del dels pel pels a amb cap contra de d des en
        entre fins per sense sobre sota i o ni pero que si com quan perque"""
    ),
}
