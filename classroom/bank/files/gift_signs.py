"""GIFT's control signs. While a question is taken apart, one that is only text is hidden."""

import re

# Each hides as a lone surrogate, which no file can hold.
_SIGNS = "\\~=#{}:"
_HIDE = {sign: chr(0xD800 + place) for place, sign in enumerate(_SIGNS)} | {"n": chr(0xD8FF)}
_SHOW = {ord(hidden): "\n" if sign == "n" else sign for sign, hidden in _HIDE.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_BACKSLASH = "[\\\\\ud800]"
# People seldom escape the signs in a formula, a tag or an entity.
_FORMULA = re.compile(
    rf"{_BACKSLASH}[(\[](?:(?!{_BACKSLASH}[(\[])[^~]){{1,1000}}?{_BACKSLASH}[)\]]"
    r"|\$\$[^$~]{1,1000}+\$\$|(?<![\w$])\$(?=\S)[^$~]{1,1000}+(?<=\S)\$(?![\w$])"
)
_HTML = re.compile(r"""<[a-z]\w*+(?: [\w-]++=(?:"[^"<]*+"|'[^'<]*+'))++ ?/?>|&#x?\w{2,6};""")
_LATEX_WITH_N = re.compile(rf"{_HIDE['n']}(?=(?:eq|e|u|i|eg|ot|otin|abla)(?![a-zA-Z]))")
_UNESCAPED = str.maketrans({sign: _HIDE[sign] for sign in "=#{}"})
_ESCAPED = str.maketrans({sign: f"\\{sign}" for sign in _SIGNS} | {"\n": "\\n"})


def hidden(line: str) -> str:
    line = _ESCAPE.sub(lambda found: _HIDE[found[1]], line)
    line = _HTML.sub(lambda found: found[0].translate(_UNESCAPED), line)
    return _FORMULA.sub(_formula, line)


def shown(text: str) -> str:
    return text.translate(_SHOW)


def escaped(text: str) -> str:
    return text.translate(_ESCAPED)


def is_balanced(text: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _formula(found: re.Match[str]) -> str:
    if not is_balanced(found[0]):
        return found[0]
    return _LATEX_WITH_N.sub(r"\\n", found[0]).translate(_UNESCAPED)
