from django.urls import path

from handoff.customers import views

app_name = "customers"
urlpatterns = [
    path("", views.index, name="index"),
    path("add/", views.add, name="add"),
    path("export/", views.export, name="export"),
    path("<int:contact_id>/", views.detail, name="detail"),
    path("<int:contact_id>/edit/", views.edit, name="edit"),
    path("<int:contact_id>/notes/<int:note_id>/delete/", views.delete_note, name="delete_note"),
    path("<int:contact_id>/merge/", views.choose_duplicate, name="duplicates"),
    path("<int:contact_id>/merge/<int:other_id>/", views.merge, name="merge"),
]
