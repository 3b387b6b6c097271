from django.urls import path

from backoffice.evaluation import case_views, run_views

app_name = "evaluation"
urlpatterns = [
    path("", run_views.index, name="index"),
    path("runs/<int:pk>/", run_views.results, name="run"),
    path("runs/<int:pk>/cases/<int:position>/", run_views.trials, name="trials"),
    path("runs/<int:pk>/cancel/", run_views.cancel, name="cancel"),
    path("runs/<int:pk>/resume/", run_views.resume, name="resume"),
    path("cases/new/", case_views.new, name="new"),
    path("cases/from/<uuid:session_id>/", case_views.from_conversation, name="from_conversation"),
    path("cases/<int:pk>/", case_views.edit, name="case"),
    path("cases/<int:pk>/activate/", case_views.set_active, {"active": True}, name="activate"),
    path("cases/<int:pk>/deactivate/", case_views.set_active, {"active": False}, name="deactivate"),
    path("cases/<int:pk>/delete/", case_views.delete, name="delete"),
]
