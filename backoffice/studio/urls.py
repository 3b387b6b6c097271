from django.urls import path

from backoffice.studio import editor, playground_views

app_name = "studio"
urlpatterns = [
    path("", editor.page, name="index"),
    path("agents/<slug:agent>/", editor.page, name="agent"),
    path("playground/say/", playground_views.say, name="say"),
    path("playground/restart/", playground_views.restart, name="restart"),
]
