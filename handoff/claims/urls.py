from django.urls import path

from handoff.claims import views

app_name = "claims"
urlpatterns = [
    path("", views.claim_list, name="list"),
    path("<int:claim_id>/", views.claim_page, name="claim"),
    path("<int:claim_id>/actions/<slug:action>/", views.confirm, name="confirm"),
    path("<int:claim_id>/advice/", views.ask_advice, name="advice"),
    path("stores/", views.stores, name="stores"),
    path("actions/<int:action_id>/settle/", views.settle, name="settle"),
]
