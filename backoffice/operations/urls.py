from django.urls import path

from backoffice.operations import views

app_name = "operations"
urlpatterns = [
    path("metrics", views.metrics, name="metrics"),
    path("operations/", views.index, name="index"),
    path("operations/jobs/<int:pk>/retry/", views.retry_job, name="retry_job"),
    path("operations/items/<int:pk>/retry/", views.retry_item, name="retry_item"),
]
