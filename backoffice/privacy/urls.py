from django.urls import path

from backoffice.privacy import views

app_name = "privacy"
urlpatterns = [
    path("conversations/contact/<int:contact_id>/privacy/", views.contact, name="contact"),
    path("buyers/", views.buyers, name="buyers"),
    path("buyers/<slug:buyer_id>/", views.buyer, name="buyer"),
]
