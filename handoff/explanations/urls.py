from django.urls import path

from handoff.explanations import views

app_name = "explanations"
urlpatterns = [
    path("message/<int:pk>/", views.message, name="message"),
    path("step/<int:pk>/", views.step, name="step"),
    path("draft/<int:pk>/", views.draft, name="draft"),
    path("answer/<int:pk>/", views.answer, name="answer"),
    path("claim/<int:pk>/", views.claim, name="claim"),
]
