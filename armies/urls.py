from django.urls import path

from armies import views

app_name = "armies"
urlpatterns = [
    path("", views.army_list, name="list"),
    path("<id:army_id>/", views.detail, name="detail"),
    path("<id:army_id>/rename/", views.rename, name="rename"),
    path("<id:army_id>/order/", views.melee_order, name="order"),
    path("<id:army_id>/split/", views.split, name="split"),
    path("<id:army_id>/recruit/", views.recruit, name="recruit"),
    path("<id:army_id>/dismiss/", views.dismiss, name="dismiss"),
    path("new/", views.recruit, name="raise"),
    path("militia/", views.call_militia, name="militia"),
    path("merge/", views.merge, name="merge"),
    path("compare/", views.compare, name="compare"),
    path("gold/", views.ledger, name="ledger"),
]
