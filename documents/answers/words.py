"""What the judge knows of single words. It is never told the language, so all three apply."""

import re

from documents.text import listing

# Articles and prepositions. Of two opposites only one is here, so `sin` never passes for `con`.
LINKS = listing(
    """the a an of to in on at for by with
    el la los las lo un una unos unas de del al en por para con
    le les une des du à au aux dans pour avec l d"""
)
# These are also nouns or adjectives (`par trenzado`), so they may be swapped but not left out.
HEAVY_LINKS = listing("par sur sobre over")
AND = listing("and y e et")
UNIT = re.compile(
    r"[pnμmcdhkKMGT]?(m|g|s|A|K|Hz|N|Pa|J|Wh?|Ah|C|V|F|Ω|S|T|H|[lL]|eV|Sv|i?B|b|bps)"
    r"|[nμmkKMGT](mol|cal|bit)|h"
)

_PLURALS = [
    (re.compile(f"{plural}$"), singular)
    for plural, singular in (
        (r"(?<=[^s])s", ""),
        (r"(?<=[dhijlnorsuxyz])es", ""),
        (r"(?<=[aeo]u)x", ""),
        ("ces", "z"),
        ("ies", "y"),
        ("aux", "al"),
        ("aux", "ail"),
        (r"(?<=[al])ves", "f"),
        ("ives", "ife"),
        (r"(?<=[eiosy]s)es", "is"),
        ("axes", "axis"),
        ("ices", "ex"),
        ("ices", "ix"),
        ("ae", "a"),
        ("men", "man"),
    )
]
# Latin and Greek plurals are listed: as rules, their endings would join words that differ.
_IRREGULAR = dict(
    pair.split(":")
    for pair in listing(
        """children:child feet:foot teeth:tooth mice:mouse people:person geese:goose yeux:oeil
        bases:basis bacteria:bacterium data:datum media:medium spectra:spectrum strata:stratum
        maxima:maximum minima:minimum quanta:quantum ova:ovum flagella:flagellum cilia:cilium
        criteria:criterion phenomena:phenomenon mitochondria:mitochondrion automata:automaton
        stomata:stoma nuclei:nucleus fungi:fungus radii:radius stimuli:stimulus foci:focus
        loci:locus alveoli:alveolus bronchi:bronchus cacti:cactus genera:genus"""
    )
)
_OPPOSITES = [
    *(("", prefix) for prefix in ("a", "an", "in", "im", "ir", "il", "i", "un", "de", "des", "no")),
    *(("micro", "macro"), ("hiper", "hipo"), ("hyper", "hypo"), ("inter", "intra")),
    *(("in", "ex"), ("im", "ex"), ("endo", "exo"), ("en", "de"), ("in", "de"), ("max", "min")),
]
_SHORTEST_SINGULAR = 3


def singulars(word: str) -> set[str]:
    """What a folded word may be the plural of."""
    found = {ending.sub(singular, word) for ending, singular in _PLURALS if ending.search(word)}
    found.add(_IRREGULAR.get(word, ""))
    return {each for each in found if len(each) >= _SHORTEST_SINGULAR}


def are_opposites(one: str, other: str) -> bool:
    return any(
        first.startswith(start) and swapped + first.removeprefix(start) == second
        for start, swapped in _OPPOSITES
        for first, second in ((one, other), (other, one))
    )
