from django.urls import path

from handoff.drafts import review, views

app_name = "drafts"
urlpatterns = [
    path("", views.index, name="list"),
    path("live/", views.live, name="live"),
    path("<int:draft_id>/", views.page, name="draft"),
    path("<int:draft_id>/live/", views.live, name="live"),
    path("<int:draft_id>/save/", views.save, name="save"),
    path("automatic/", review.automatic, name="automatic"),
    path("kept/", review.kept, name="kept"),
    path("kept/<int:answer_id>/", review.edit_kept, name="edit_kept"),
    path("kept/<int:answer_id>/remove/", review.remove_kept, name="remove_kept"),
    path("patterns/", review.patterns, name="patterns"),
]
