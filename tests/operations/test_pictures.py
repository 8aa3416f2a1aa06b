"""Uploaded pictures are scaled in strips, whatever their depth, and stand upright."""

from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from PIL import Image
from PIL.ExifTags import Base

from heroes_lib.pictures import as_square_png


def stored(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return Image.open(BytesIO(as_square_png(file)))


def test_sixteen_bit_greys_keep_their_shade_and_their_transparency():
    image = Image.new("I;16", (64, 64), 0x4000)
    image.paste(Image.new("I;16", (32, 64), 0x4001))
    square = stored(image, transparency=0x4001)
    assert (square.getpixel((200, 128)), square.getpixel((50, 128))[3]) == ((64, 64, 64, 255), 0)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_large_picture_is_turned_upright_and_has_no_seams(kind):
    image, exif = Image.new("L", (2047, 1023)), Image.Exif()
    image.paste(255, (0, 0, 1000, 1023))
    exif[Base.Orientation] = 6
    square = stored(image, kind, exif=exif)
    assert square.getbbox() == (64, 0, 192, 256)
    assert square.crop((64, 0, 192, 115)).getextrema()[0][0] > 250
    assert square.crop((64, 135, 192, 256)).getextrema()[0][1] < 5


def test_a_webp_too_large_to_decode_in_little_memory_is_refused():
    with pytest.raises(ValidationError, match="WebP picture can be at most 2048"):
        stored(Image.new("L", (2049, 1)), "WEBP")
