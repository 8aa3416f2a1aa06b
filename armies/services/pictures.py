from hashlib import sha256

from armies.models import UnitPicture, UnitType


def set_picture(unit_type: UnitType, png: bytes) -> None:
    picture = {"png": png, "digest": sha256(png).hexdigest()}
    UnitPicture.objects.update_or_create(unit_type=unit_type, defaults=picture)


def remove_picture(unit_type: UnitType) -> None:
    UnitPicture.objects.filter(unit_type=unit_type).delete()
