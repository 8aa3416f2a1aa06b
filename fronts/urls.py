from django.urls import path

from fronts.views import tournament, wars

app_name = "fronts"
urlpatterns = [
    path("", wars.war_list, name="wars"),
    path("new/", wars.new_war, name="war-new"),
    path("rules/", wars.rules, name="rules"),
    path("against/<id:commander_id>/", wars.challenge, name="war-challenge"),
    path("<token:token>/", wars.war, name="war"),
    path("<token:token>/draft/", wars.draft, name="war-draft"),
    path("<token:token>/seal/", wars.seal, name="war-seal"),
    path("<token:token>/answered/", wars.answered, name="war-answered"),
    path("<token:token>/rematch/", wars.rematch, name="war-rematch"),
    path("tournament/", tournament.todays, name="tournament-today"),
    path("tournament/<day:day>/", tournament.tournament, name="tournament"),
    path("tournament/<day:day>/draft/", tournament.draft, name="tournament-draft"),
    path("tournament/<day:day>/seal/", tournament.seal, name="tournament-seal"),
    path("season/", tournament.season, name="season"),
    path("season/<day:day>/", tournament.season, name="season"),
]
