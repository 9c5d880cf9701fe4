"""What is left of a word without its affixes, spelt so that a family's members look alike."""

import re
from functools import lru_cache

from documents.text import listing

# These keep their meaning: whatever follows one is a word in its own right.
CLEAR_PREFIXES = listing(
    """aero anti astro auto bi bio cardio ciber contra cyber eco electro entre extra foto geo
    giga hemi hidro hiper hipo hyper infra inter intra kilo macro maxi mega meta micro mili
    mini mono multi nano neo neuro non omni over photo pico pluri poli poly pos post pseudo
    psico radio retro semi sobre sous sub super supra tele termo thermo tri ultra under uni
    video"""
)
# These have often fused with the word: a "repetición" is not another "petición".
FUSED_PREFIXES = listing("a co com con de des dis em en ex i im in ir pre pro re trans tras un")
PREFIXES = CLEAR_PREFIXES | FUSED_PREFIXES
_SUFFIXES = listing(
    """able ible ble bilidad acion icion cion sion ion ador edor idor dor tor sor or adora dora
    amiento imiento miento mento amente mente ado ido ada ida ante ente iente ancia encia iencia
    idad edad dad tad ismo ista ico ica ivo iva ativo itivo al ial ual ario aria orio atorio ero era
    eria ia io aje ura adura dura oso osa eza ez ito ita cito cita ecito ecita illo illa cillo cilla
    ecilla eta ete eon eda oro ular azo ote on isimo izar ificar ear ecer ar er ir eo ando iendo ano
    ing ed ly ness ment ation ition tion ity ability ance ence ancy ency ant ent ive ative ize ise
    ization ify ic ical ous less ful ist ism ate age y ary eur euse ique ite ement ateur"""
)
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph", "f"),
        ("th", "t"),
        ("n(?=[mbp])", "m"),
        ("ck|qu|k|z", "c"),
        ("y", "i"),
        ("^es(?=[cpt])", "s"),
        ("(?<!g)ue", "o"),
        ("ie", "e"),
        ("j|gu(?![ao])", "g"),
        ("(?<=[aeiou])(ct|cc|x)", "c"),
        (r"(.)\1", r"\1"),
        # Latin verbs change their root in the noun: emitir, emisión; recibir, recepción.
        ("mis$", "mit"),
        ("(cep[ct]?|ceiv|ceb)$", "cib"),
        ("scri(p[ct]?|t)$", "scrib"),
        ("(?<=..)(pos|post|posit)$", "pon"),
        ("pres$", "prim"),
        ("solu[ct]?$", "solv"),
        ("(?<=[a-z][aeiou])s$", "d"),
        ("(?<=..)fus$|(?<=..)fud$", "fund"),
        ("(?<=..)struc$", "stru"),
    ]
]
_MIN_ROOT = 3


def sound(stem: str) -> str:
    for pattern, replacement in _SOUNDS:
        stem = pattern.sub(replacement, stem)
    return stem


@lru_cache(maxsize=8192)
def roots(lemma: str, *, is_verb: bool = False) -> dict[str, int]:
    """Each possible root, with the number of suffixes that were taken off to reach it."""
    stems = {re.sub("[aei]r$" if is_verb else "(?<=...)[aeo]$", "", lemma): int(is_verb)}
    layer = [*stems] if is_verb else [lemma]
    for depth in (1, 2, 3):
        layer = [shorter for stem in layer for shorter in _without_suffix(stem, inner=depth > 1)]
        if is_verb and depth == 1:
            layer += _without_suffix(lemma, inner=False)
        for stem in layer:
            stems.setdefault(stem, depth)
    return {sound(stem): depth for stem, depth in reversed(stems.items()) if len(stem) >= _MIN_ROOT}


def _without_suffix(stem: str, *, inner: bool) -> list[str]:
    """An inner suffix has lost its last vowel to the next one: the -ic- of "ópticamente"."""
    spellings = [stem, stem + "o", stem + "ar"] if inner else [stem]
    return [
        spelling[:cut]
        for spelling in spellings
        for cut in range(_MIN_ROOT, len(stem))
        if spelling[cut:] in _SUFFIXES
    ]


def without_prefix(word: str, prefixes: frozenset[str]) -> list[str]:
    return [
        re.sub("^rr", "r", word[cut:])
        for cut in range(1, len(word) - _MIN_ROOT + 1)
        if word[:cut] in prefixes
    ]


def is_suffix(ending: str) -> bool:
    return ending in _SUFFIXES
