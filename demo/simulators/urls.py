from django.urls import include, path

from demo.simulators.whatsapp import graph

urlpatterns = [
    path("graph/<version>/<phone_number_id>/messages", graph.messages),
    path("meli/", include("demo.simulators.mercadolivre.urls")),
]
