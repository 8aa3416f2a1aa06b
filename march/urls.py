from django.urls import URLPattern

app_name = "march"
urlpatterns: list[URLPattern] = []
