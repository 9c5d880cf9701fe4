"""Makes an uploaded picture into the two that are served. In a request, call it as heavy work."""

import hashlib
import io
import struct
from dataclasses import dataclass

from PIL import Image, ImageOps

from refusals import Malformed, gettext_noop

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 50
LARGE, SMALL = 1920, 800  # the longer side, for a projector and for a phone
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error)


@dataclass(frozen=True)
class Scaled:
    key: str
    large: bytes
    small: bytes
    width: int
    height: int


def require_light(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        message = gettext_noop("The picture is larger than %(most)s MB.")
        raise Malformed("bad_picture", message, most=MOST_MEGABYTES)


def scaled(data: bytes) -> Scaled:
    """Upright, in WebP, and with nothing but its pixels. Raises Malformed, naming the cause."""
    require_light(len(data))
    try:
        picture = _decoded(data)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except _DAMAGE:
        raise _not_a_picture() from None
    large, (width, height) = _encoded(picture), picture.size
    picture.thumbnail((SMALL, SMALL))
    return Scaled(_key(large), large, _encoded(picture), width, height)


def require_ours(picture: Scaled) -> None:
    """For one that comes from another site: it must be as `scaled` leaves a picture."""
    try:
        large, small = (
            Image.open(io.BytesIO(data), formats=["WEBP"]).size
            for data in (picture.large, picture.small)
        )
    except (*_DAMAGE, Image.DecompressionBombError):
        raise _not_a_picture() from None
    fits = large == (picture.width, picture.height) and max(large) <= LARGE and max(small) <= SMALL
    if not fits or picture.key != _key(picture.large):
        raise _not_a_picture()


def _key(large: bytes) -> str:
    return hashlib.sha256(large).hexdigest()[:32]


def _decoded(data: bytes) -> Image.Image:
    # Opening reads only the header.
    picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
        raise _too_many_pixels()
    picture.draft(None, (LARGE, LARGE))
    if picture.mode == "I;16":  # Converting would clip its greys to white.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LARGE, LARGE))
    ImageOps.exif_transpose(picture, in_place=True)
    # A new sheet has no metadata, and a drawing's black lines show on it in the dark theme too.
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture)
    return sheet


def _encoded(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=82)
    return file.getvalue()


def _not_a_picture() -> Malformed:
    message = gettext_noop("That is not a whole picture in JPEG, PNG, GIF, WebP or BMP.")
    return Malformed("bad_picture", message)


def _too_many_pixels() -> Malformed:
    message = gettext_noop("The picture has more than %(most)s megapixels.")
    return Malformed("bad_picture", message, most=MOST_MEGAPIXELS)
