from django.urls import path

from battles.views import attacks, campaign, opponents, rankings, reports, rules, simulator

app_name = "battles"
urlpatterns = [
    path("", opponents.opponent_list, name="opponents"),
    path("ladder/", campaign.campaign, name="campaign"),
    path("attack/<id:target_id>/", attacks.attack, name="attack"),
    path("attack/<id:target_id>/odds/", attacks.odds, name="odds"),
    path("attack/<id:target_id>/details/", attacks.details, name="details"),
    path("attack/<id:target_id>/recruit/", attacks.recruit, name="recruit"),
    path("attack/<id:target_id>/recruit/odds/", attacks.recruit_odds, name="recruit-odds"),
    path("reports/", reports.report_list, name="reports"),
    path("reports/read/", reports.mark_all_read, name="mark-read"),
    path("reports/<token:token>/", reports.report, name="report"),
    path("reports/<token:token>/revenge/", attacks.revenge, name="revenge"),
    path("rankings/", rankings.ranking_list, name="rankings"),
    path("commanders/<id:commander_id>/", rankings.profile, name="profile"),
    path("simulator/", simulator.simulator, name="simulator"),
    path("rules/", rules.rules, name="rules"),
]
