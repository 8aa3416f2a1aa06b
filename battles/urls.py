from django.urls import path

from battles.views import attacks, public, reports, revenge

app_name = "battles"
urlpatterns = [
    path("", attacks.opponent_list, name="opponents"),
    path("ladder/", attacks.ladder, name="ladder"),
    path("attack/<id:target_id>/", attacks.attack, name="attack"),
    path("reports/", reports.report_list, name="reports"),
    path("reports/read/", reports.mark_all_read, name="mark-read"),
    path("reports/<token:token>/", reports.report, name="report"),
    path("reports/<token:token>/revenge/", revenge.plan, name="revenge"),
    path("rankings/", public.ranking_list, name="rankings"),
    path("commanders/<id:commander_id>/", public.profile, name="profile"),
    path("simulator/", public.simulator, name="simulator"),
    path("rules/", public.rules, name="rules"),
]
