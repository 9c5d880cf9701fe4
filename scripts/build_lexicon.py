"""Rebuilds the clue checker's language data from Debian 13's packages.

    apt-get install hunspell-es wordnet-base dict-freedict-{eng-spa,fra-spa,spa-fra} \
        dict-freedict-{cat-spa,spa-cat}
    python -m scripts.build_lexicon /usr/share

Each source goes into a file of its own, since each keeps its own licence.
"""

import gzip
import lzma
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from documents.dictionary.lexicon import DATA
from documents.dictionary.spelling import lookup_key

Entries = defaultdict[str, dict[str, None]]  # each key's values, in order and once each

DERIVING_FLAGS = frozenset("ABCFHJKLMNOPQTU🧠🥇🏅")
WORD = re.compile(r"[^\W\d_]+")
HEADWORD = re.compile(r"(?P<word>[^/<]+?)(?: /.*/)?(?: <(?P<kind>\w+)[^<>]*>)?")
LANGUAGES = {"eng": "en", "fra": "fr", "cat": "ca", "spa": "es"}
AMERICAN = {"our": "or", "re": "er", "ll": "l", "ae": "e", "oe": "e", "z": "s", "ce": "se"}
AMERICAN |= {"gue": "g", "gem": "gm"}
KINDS = {"noun": "n", "verb": "v", "adj": "a", "adv": "a"}


class Affix(NamedTuple):
    is_prefix: bool
    strip: str
    add: str
    flags: str
    condition: str

    def apply(self, word: str) -> str | None:
        if self.is_prefix:
            fits = word.startswith(self.strip) and re.match(self.condition, word)
            return self.add + word.removeprefix(self.strip) if fits else None
        fits = word.endswith(self.strip) and re.search(f"{self.condition}$", word)
        return word.removesuffix(self.strip) + self.add if fits else None


def spanish(folder: Path) -> Entries:
    """Hunspell's words with their derivatives spelt out, and its endings as rules."""
    affixes = defaultdict(list)
    for line in (folder / "es_ES.aff").read_text("utf-8").splitlines():
        if line.startswith(("PFX", "SFX")) and len(parts := line.split()) > 4:
            add, _, flags = parts[3].partition("/")
            affix = Affix(parts[0] == "PFX", parts[2].strip("0"), add.strip("0"), flags, parts[4])
            affixes[parts[1][0]].append(affix)
    entries: Entries = defaultdict(dict)
    for flag, rules in affixes.items():
        for rule in rules:
            if not rule.is_prefix and flag not in DERIVING_FLAGS:
                ending = f"{flag}/{rule.strip}/{rule.add}/{rule.condition}"
                entries[f"ending:{lookup_key(rule.add)}"][ending] = None
    for line in (folder / "es_ES.dic").read_text("utf-8").splitlines()[1:]:
        word, _, flags = line.strip().partition("/")
        flags = flags.replace("/", "")
        if not (word.islower() and WORD.fullmatch(word)):
            continue
        own = [(flag, rule) for flag in flags for rule in affixes.get(flag, ())]
        for stem in filter(None, [word, *(r.apply(word) for _, r in own if r.is_prefix)]):
            entries[f"word:{lookup_key(stem)}"][f"{stem}/{flags}"] = None
            for flag, rule in own:
                if flag in DERIVING_FLAGS and (derived := rule.apply(stem)):
                    entries[f"word:{lookup_key(derived)}"][f"{derived}/{rule.flags}"] = None
                    entries[f"base:{lookup_key(derived)}"][lookup_key(stem)] = None
    return entries


def english(folder: Path) -> Entries:
    """WordNet's words, irregular forms, spellings, derivations and acronyms."""
    entries: Entries = defaultdict(dict)
    synsets: dict[str, tuple[list[str], list[str]]] = {}
    for name, kind in KINDS.items():
        for line in (folder / f"data.{name}").read_text("utf-8").splitlines():
            if not line.startswith(" "):
                offset, _, letter, count, *rest = line.partition(" | ")[0].split()
                size = 2 * int(count, 16)
                members = [member.partition("(")[0] for member in rest[:size:2]]
                pointers = rest[size + 1 :][: 4 * int(rest[size])]
                synsets[letter.replace("s", "a") + offset] = members, pointers
                for word in filter(is_plain, members):
                    entries[f"word:{word}"][kind] = None
        for line in (folder / f"{name}.exc").read_text("utf-8").splitlines():
            form, *lemmas = line.split()
            for lemma in filter(is_plain, lemmas if is_plain(form) else ()):
                entries[f"form:{form}"][f"{lemma}/{kind}"] = None
    for members, pointers in synsets.values():
        for sign, offset, letter, ends in zip(*[iter(pointers)] * 4, strict=True):
            if sign in "+\\" and ends != "0000":
                one = members[int(ends[:2], 16) - 1]
                other = synsets[letter + offset][0][int(ends[2:], 16) - 1]
                if is_plain(one) and is_plain(other) and one != other:
                    entries[f"kin:{one}"][other] = entries[f"kin:{other}"][one] = None
        for one, other in permutations(filter(is_plain, members), 2):
            if american(one) == american(other):
                entries[f"variant:{one}"][other] = None
        for acronym in (member.lower() for member in members if re.fullmatch("[A-Z]{2,6}", member)):
            for phrase in (re.sub("[_-]", " ", member.lower()) for member in members):
                if " " in phrase and phrase[0] == acronym[0]:
                    entries[f"acronym:{acronym}"][phrase] = None
    return entries


def american(word: str) -> str:
    """Rough, as it only has to pair the spellings within one set of synonyms."""
    return re.sub("our|re$|ll|[ao]e|z|ce$|gue$|gem", lambda found: AMERICAN[found[0]], word)


def is_plain(word: str) -> bool:
    return re.fullmatch("[a-z]{2,}", word) is not None


def translations(folder: Path) -> Entries:
    """Each language's words in Spanish, Spanish words in English, and which are adjectives."""
    entries: Entries = defaultdict(dict)
    for pair in ("eng-spa", "fra-spa", "spa-fra", "cat-spa", "spa-cat"):
        source, target = (LANGUAGES[code] for code in pair.split("-"))
        for headword, kind, senses in articles(folder / f"freedict-{pair}"):
            for number, sense in enumerate(senses):
                for translation in sense:
                    foreign, native = map(lookup_key, (headword, translation))
                    if source == "es":
                        foreign, native = native, foreign
                    if kind == "v":
                        native = re.sub(r"(?<=[aei]r)se\b", "", native)
                    language = target if source == "es" else source
                    # A phrase is worth keeping when it is what the thing is mainly called.
                    is_name = kind == "n" and number == 0 and native.count(" ") <= 2
                    if WORD.fullmatch(foreign) and (" " not in native or is_name):
                        entries[f"{language}:{foreign}"][native] = None
                    if language == "en" and " " not in native and foreign.count(" ") <= 1:
                        entries[f"es:{native}"][foreign] = None
                    if kind == "adj" and " " not in native:
                        entries[f"adjective:{native}"]["a"] = None
    return entries


def articles(base: Path) -> Iterator[tuple[str, str, list[list[str]]]]:
    """A dictd dictionary's headwords, each with its part of speech and its senses' translations."""
    text = gzip.decompress(base.with_suffix(".dict.dz").read_bytes())
    for line in base.with_suffix(".index").read_text("utf-8").splitlines():
        start, length = map(dictd_number, line.split("\t")[1:3])
        head, *body = text[start : start + length].decode().splitlines() or [""]
        found = HEADWORD.fullmatch(head)
        if not found or not body or found["word"].istitle() or line.startswith("00database"):
            continue
        senses = [body[0], *(sense for sense in body[1:] if re.match(r"\d+\. ", sense))]
        cleaned = (re.sub(r"^\d+\. | \d+\.$|\s*\(.*?\)", "", sense) for sense in senses)
        lists = [
            [w for w in s.split(", ") if re.fullmatch(r"[^\W\d_]+( \w+)*", w)] for s in cleaned
        ]
        yield found["word"], found["kind"] or "", lists


def dictd_number(digits: str) -> int:
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return sum(alphabet.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))


def save(name: str, entries: Entries) -> None:
    lines = sorted("\t".join([key, *values]).encode() + b"\n" for key, values in entries.items())
    (DATA / f"{name}.tsv.xz").write_bytes(lzma.compress(b"".join(lines)))
    print(f"{name}: {len(lines)} entries")


if __name__ == "__main__":
    share = Path(sys.argv[1])
    save("spanish", spanish(share / "hunspell"))
    save("english", english(share / "wordnet"))
    save("translations", translations(share / "dictd"))
