from django.urls import include, path

from demo.simulators import erp
from demo.simulators.whatsapp import graph, objects, templates

urlpatterns = [
    path("graph/<version>/<object_id>", objects.describe),
    path("graph/<version>/<phone_number_id>/messages", graph.messages),
    path("graph/<version>/<phone_number_id>/media", objects.upload),
    path("graph/<version>/<business_id>/message_templates", templates.listing),
    path("graph/<version>/<business_id>/subscribed_apps", objects.subscribed_apps),
    path("attachments/<media_id>", objects.download, name="graph_download"),
    path("erp/pedidos/<number>", erp.order),
    path("meli/", include("demo.simulators.mercadolivre.urls")),
]
