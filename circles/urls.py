from django.urls import path

from circles.views import circles, duels, organising, playing, results, seats

app_name = "circles"
urlpatterns = [
    path("", circles.index, name="index"),
    path("new/", circles.new, name="new"),
    path("news/<id:circle_id>/", circles.news, name="news"),
    path("seats/<token:key>/", seats.take_seat, name="seat"),
    path("challenge/<id:commander_id>/", duels.challenge, name="challenge"),
    path("tables/<id:contest_id>/", results.contest, name="contest"),
    path("rounds/<id:round_id>/", results.reveal, name="round"),
    path("rounds/<id:round_id>/pair/", results.pair, name="pair"),
    path("rounds/<id:round_id>/play/", playing.play, name="play"),
    path("rounds/<id:round_id>/plan/", playing.plan, name="plan"),
    path("rounds/<id:round_id>/plan/draft/", playing.draft, name="draft"),
    path("rounds/<id:round_id>/plan/seal/", playing.seal, name="seal"),
    path("rounds/<id:round_id>/close/", organising.close_round, name="close"),
    path("<token:link>/", circles.circle, name="circle"),
    path("<token:link>/qr.svg", circles.qr_code, name="qr"),
    path("<token:link>/join/", seats.join, name="join"),
    path("<token:link>/settings/", seats.settings, name="settings"),
    path("<token:link>/settings/nickname/", seats.change_nickname, name="nickname"),
    path("<token:link>/settings/leave/", seats.leave, name="leave"),
    path("<token:link>/settings/circle/", organising.change_circle, name="change"),
    path("<token:link>/settings/link/", organising.replace_link, name="replace-link"),
    path("<token:link>/settings/delete/", organising.delete, name="delete"),
    path("<token:link>/settings/<id:member_id>/remove/", organising.remove, name="remove"),
    path("<token:link>/settings/<id:member_id>/hand-over/", organising.hand_over, name="hand-over"),
    path("<token:link>/evening/", organising.start_evening, name="evening"),
    path("<token:link>/evening/stop/", organising.stop_evening, name="stop-evening"),
    path("<token:link>/daily/", organising.start_daily, name="daily"),
    path("<token:link>/daily/stop/", organising.stop_daily, name="stop-daily"),
    path("<token:link>/pick/", organising.pick_next, name="pick"),
]
