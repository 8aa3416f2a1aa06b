"""Uploaded pictures. Only their pixels are kept, so nothing else in the file reaches a player."""

from io import BytesIO
from math import ceil
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps
from PIL.ExifTags import Base

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 4096
#: Its decoder holds four copies of the pixels.
MAX_WEBP_SIDE = 2048
STORED_SIDE = 256
_STRIP_ROWS = 32
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def as_square_png(file: IO[bytes]) -> bytes:
    """Scaled to fit a transparent square."""
    try:
        with Image.open(file, formats=_FORMATS) as image:
            # Only the header has been read so far.
            if max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            if image.format == "WEBP" and max(image.size) > MAX_WEBP_SIDE:
                text = _("A WebP picture can be at most %(side)s pixels wide and high.")
                raise ValidationError(text % {"side": MAX_WEBP_SIDE}, code="too_many_pixels")
            small = _reduced(image)
            small.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
            upright = ImageOps.exif_transpose(small)
    except Image.DecompressionBombError:
        text = _("A picture can be at most %(side)s pixels wide and high.")
        raise ValidationError(text % {"side": MAX_SIDE}, code="too_many_pixels") from None
    except (OSError, SyntaxError, ValueError):
        text = _("This is not a whole PNG, JPEG, WebP or GIF picture.")
        raise ValidationError(text, code="not_a_picture") from None
    scale = STORED_SIDE / max(upright.size)
    width, height = (max(1, round(side * scale)) for side in upright.size)
    square = Image.new("RGBA", (STORED_SIDE, STORED_SIDE))
    corner = ((STORED_SIDE - width) // 2, (STORED_SIDE - height) // 2)
    square.paste(upright.resize((width, height), Image.Resampling.LANCZOS), corner)
    square.save(png := BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def _reduced(image: Image.Image) -> Image.Image:
    """To about twice the stored size, a strip at a time: each whole copy could take 64 MB."""
    image.draft(None, (2 * STORED_SIDE, 2 * STORED_SIDE))
    factor = max(1, max(image.size) // (2 * STORED_SIDE))
    small = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    for top in range(0, small.height, _STRIP_ROWS):
        bottom = min((top + _STRIP_ROWS) * factor, image.height)
        strip = image.crop((0, top * factor, image.width, bottom))
        small.paste(_in_rgba(strip).reduce(factor), (0, top))
    return small


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode != "I;16":
        return image.convert("RGBA")
    # Pillow would clip 16-bit greys to white, where they must be scaled.
    levels, clear = image.convert("I"), image.info.get("transparency")
    grey = levels.point([level >> 8 for level in range(2**16)], "L")
    alpha = levels.point([255 * (level != clear) for level in range(2**16)], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))


class PictureField(forms.FileField):
    """Cleans to the bytes of a PNG."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {
            "accept": ",".join(f"image/{name.lower()}" for name in _FORMATS),
            "data-max-bytes": MAX_BYTES,
            "data-too-large": _too_large(),
        }

    def to_python(self, data: Any) -> Any:
        if (file := super().to_python(data)) is None:
            return None
        if file.size > MAX_BYTES:
            raise ValidationError(_too_large(), code="too_large")
        return as_square_png(file)


def _too_large() -> str:
    return _("A picture can take at most %(size)s MB.") % {"size": MAX_MEGABYTES}
