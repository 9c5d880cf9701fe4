import copy
import io
from collections.abc import Mapping
from zipfile import ZipFile


def repacked(package: ZipFile, replacements: Mapping[str, bytes]) -> bytes:
    """The same parts in the same order, with some of them replaced."""
    saved = io.BytesIO()
    with ZipFile(saved, "w") as target:
        target.comment = package.comment
        for part in package.infolist():
            content = replacements.get(part.filename) or package.read(part)
            target.writestr(copy.copy(part), content)
    return saved.getvalue()
