from django.urls import path
from django.views.generic import TemplateView

from battleofcards.views import daily, games, lesson, new_game, puzzles, table

app_name = "cards"
urlpatterns = [
    path("", table.table, name="table"),
    path("new/", new_game.new_game, name="new"),
    path("resume/", new_game.resume, name="resume"),
    path("lesson/", lesson.lesson_page, name="lesson"),
    path("rules/", TemplateView.as_view(template_name="cards/rules.html"), name="rules"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<day:day>/", daily.daily_page, name="daily"),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/<slug:code>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:code>/restock/", puzzles.restock, name="restock"),
    path("games/", games.history, name="history"),
    path("games/<token:token>/", games.watch, name="game"),
    path("games/<token:token>/play/", games.play_again, name="play-again"),
    path("games/<token:token>/review/", games.review, name="review"),
]
