from django.urls import include, path

from demo import views

app_name = "demo"
urlpatterns = [
    path("", views.home, name="home"),
    path("enter/", views.enter, name="enter"),
    path("phones/", views.new_customer, name="new_customer"),
    path("phones/<wa_id>/", views.phone_page, name="phone"),
    path("phones/<wa_id>/chat/", views.chat, name="chat"),
    path("phones/<wa_id>/send/", views.send, name="send"),
    path("simulators/", include("demo.simulators.urls")),
]
