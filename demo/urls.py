from django.urls import include, path

from demo import market, mishaps, phone_files, views

app_name = "demo"
urlpatterns = [
    path("", views.home, name="home"),
    path("enter/", views.enter, name="enter"),
    path("phones/", views.new_customer, name="new_customer"),
    path("phones/<wa_id>/", views.phone_page, name="phone"),
    path("phones/<wa_id>/chat/", views.chat, name="chat"),
    path("phones/<wa_id>/send/", views.send, name="send"),
    path("phones/<wa_id>/press/<int:bubble_id>/<int:place>/", views.press, name="press"),
    path("phones/<wa_id>/files/", phone_files.send, name="send_file"),
    path("phones/<wa_id>/files/<int:bubble_id>/", phone_files.show, name="file"),
    path("market/", market.home, name="market"),
    path("market/listings/<item_id>/", market.listing_page, name="listing"),
    path("market/listings/<item_id>/ask/", market.ask, name="ask"),
    path("market/listings/<item_id>/buy/", market.buy, name="buy"),
    path("market/purchases/<int:pk>/", market.purchase_page, name="purchase"),
    path("market/purchases/<int:pk>/write/", market.write, name="write"),
    path("market/purchases/<int:pk>/claim/", market.complain, name="complain"),
    path("market/purchases/<int:pk>/offer/", market.answer_offer, name="answer_offer"),
    path("mishaps/<provider>/", mishaps.control, name="mishap"),
    path("simulators/", include("demo.simulators.urls")),
]
