from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from config import urls as product

urlpatterns: list[URLPattern | URLResolver] = [
    path("", RedirectView.as_view(pattern_name="demo:home")),
    path("demo/", include("demo.urls")),
    *product.urlpatterns,
]
