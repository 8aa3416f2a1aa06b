from django.urls import path

from battleofcards.views import challenge, daily, games, lesson, new_game, puzzles, table

app_name = "cards"
urlpatterns = [
    path("", table.table, name="table"),
    path("undo/", table.undo, name="undo"),
    path("hint/", table.hint, name="hint"),
    path("hint/warning/", table.hint_warning, name="hint-warning"),
    path("best/", table.find_best, name="best"),
    path("new/", new_game.new_game, name="new"),
    path("resume/", new_game.resume, name="resume"),
    path("lesson/", lesson.lesson_page, name="lesson"),
    path("rules/", lesson.rules_page, name="rules"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<day:day>/", daily.daily_page, name="daily"),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/<slug:code>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:code>/restock/", puzzles.restock, name="restock"),
    path("challenges/<token:token>/", challenge.challenge, name="challenge"),
    path("games/", games.history, name="history"),
    path("games/<token:token>/", games.watch, name="game"),
    path("games/<token:token>/play/", games.play_again, name="play-again"),
    path("games/<token:token>/review/", games.review, name="review"),
]
