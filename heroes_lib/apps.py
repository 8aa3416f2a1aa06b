from django.apps import AppConfig
from django.urls import register_converter

from heroes_lib.converters import DayConverter, IdConverter, TokenConverter


class HeroesLibConfig(AppConfig):
    name = "heroes_lib"

    def ready(self) -> None:
        register_converter(DayConverter, "day")
        register_converter(IdConverter, "id")
        register_converter(TokenConverter, "token")
