from django.urls import path

from sac.views import webhook

urlpatterns = [path("<path:secret>", webhook, name="mercadolivre-webhook")]
