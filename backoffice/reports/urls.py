from django.urls import path

from backoffice.gaps import views as gaps
from backoffice.reports import views

app_name = "reports"
urlpatterns = [
    path("", views.index, name="index"),
    path("gaps/", gaps.index, name="gaps"),
    path("gaps/article/", gaps.article, name="gap_article"),
    path("gaps/dismiss/", gaps.dismiss, name="dismiss_gap"),
    path("<slug:name>.csv", views.download, name="csv"),
]
