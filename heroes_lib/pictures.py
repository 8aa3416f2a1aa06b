"""Uploaded pictures. Only their pixels are kept, so nothing else in the file reaches a player."""

from io import BytesIO
from typing import IO, Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_MEGABYTES = 2
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 4096
STORED_SIDE = 256
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def as_square_png(file: IO[bytes]) -> bytes:
    """Scaled to fit a transparent square."""
    try:
        with Image.open(file, formats=_FORMATS) as image:
            # Only the header has been read so far.
            if max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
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
