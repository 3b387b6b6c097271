from django.urls import re_path

from conversations.views import webhook

# Providers do not follow a redirect, so the final slash is optional.
urlpatterns = [re_path(r"^(?P<instance>[-\w]+)/?$", webhook, name="whatsapp-webhook")]
