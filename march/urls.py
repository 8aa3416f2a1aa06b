from django.urls import path

from march.views import fights, scores, setting_out, table

app_name = "march"
urlpatterns = [
    path("", table.current, name="table"),
    path("new/", setting_out.new, name="new"),
    path("daily/", scores.daily, name="daily"),
    path("daily/start/", setting_out.daily, name="start_daily"),
    path("best/", scores.best, name="best"),
    path("rules/", setting_out.rules, name="rules"),
    path("runs/<slug:token>/", table.run, name="run"),
    path("runs/<slug:token>/again/", setting_out.again, name="again"),
    path("runs/<slug:token>/give-up/", table.give_up, name="give_up"),
    path("runs/<slug:token>/fights/<int:number>/", fights.fight, name="fight"),
]
