from django.urls import path

from battles.views import attacks, opponents, rankings, reports, rules, simulator, tournament, wars

app_name = "battles"
urlpatterns = [
    path("", opponents.opponent_list, name="opponents"),
    path("ladder/", opponents.ladder, name="ladder"),
    path("attack/<id:target_id>/", attacks.attack, name="attack"),
    path("attack/<id:target_id>/odds/", attacks.plan, name="plan"),
    path("attack/<id:target_id>/suggest/", attacks.suggest_order, name="suggest"),
    path("attack/<id:target_id>/order/", attacks.save_order, name="save-order"),
    path("reports/", reports.report_list, name="reports"),
    path("reports/read/", reports.mark_all_read, name="mark-read"),
    path("reports/<token:token>/", reports.report, name="report"),
    path("reports/<token:token>/revenge/", attacks.revenge, name="revenge"),
    path("rankings/", rankings.ranking_list, name="rankings"),
    path("commanders/<id:commander_id>/", rankings.profile, name="profile"),
    path("simulator/", simulator.simulator, name="simulator"),
    path("rules/", rules.rules, name="rules"),
    path("wars/", wars.war_list, name="wars"),
    path("wars/new/", wars.new_war, name="war-new"),
    path("wars/<token:token>/", wars.war, name="war"),
    path("wars/<token:token>/draft/", wars.draft, name="war-draft"),
    path("wars/<token:token>/seal/", wars.seal, name="war-seal"),
    path("wars/<token:token>/answered/", wars.answered, name="war-answered"),
    path("wars/<token:token>/rematch/", wars.rematch, name="war-rematch"),
    path("wars/tournament/", tournament.todays, name="tournament-today"),
    path("wars/tournament/<day:day>/", tournament.tournament, name="tournament"),
    path("wars/tournament/<day:day>/draft/", tournament.draft, name="tournament-draft"),
    path("wars/tournament/<day:day>/seal/", tournament.seal, name="tournament-seal"),
    path("wars/season/", tournament.season, name="season"),
    path("wars/season/<day:day>/", tournament.season, name="season"),
]
