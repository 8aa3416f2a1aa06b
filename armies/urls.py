from django.urls import path

from armies.views import armies, gold, moving, pictures, recruiting

app_name = "armies"
urlpatterns = [
    path("", armies.board, name="list"),
    path("<id:army_id>/", armies.detail, name="detail"),
    path("<id:army_id>/rename/", armies.rename, name="rename"),
    path("<id:army_id>/order/", armies.melee_order, name="order"),
    path("<id:army_id>/station/", armies.station, name="station"),
    path("<id:army_id>/split/", moving.split, name="split"),
    path("<id:army_id>/move/<id:other_id>/", moving.move, name="move"),
    path("<id:army_id>/recruit/", recruiting.recruit, name="recruit"),
    path("<id:army_id>/dismiss/", moving.dismiss, name="dismiss"),
    path("new/", recruiting.recruit, name="raise"),
    path("militia/", recruiting.call_militia, name="militia"),
    path("merge/", moving.merge, name="merge"),
    path("compare/", armies.compare, name="compare"),
    path("pictures/<slug:digest>.png", pictures.picture, name="picture"),
    path("gold/", gold.ledger, name="ledger"),
]
