from django.urls import path

from demo.simulators.whatsapp import graph

urlpatterns = [path("graph/<version>/<phone_number_id>/messages", graph.messages)]
