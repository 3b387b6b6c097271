from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from core.auth.password_reset import ConfirmView, ResetView
from core.auth.signing_in import LoginView


class PasswordChangeView(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    # Not Django's default name, which would also replace the admin's own page.
    template_name = "registration/password.html"
    success_url = "/"
    success_message = _("Your password was changed.")


urlpatterns = [
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", PasswordChangeView.as_view(), name="password_change"),
    path("password/reset/", ResetView.as_view(), name="password_reset"),
    path(
        "password/reset/sent/",
        auth.PasswordResetDoneView.as_view(template_name="registration/reset_sent.html"),
        name="password_reset_done",
    ),
    path(
        "password/reset/done/",
        auth.PasswordResetCompleteView.as_view(template_name="registration/reset_done.html"),
        name="password_reset_complete",
    ),
    path("password/reset/<uidb64>/<token>/", ConfirmView.as_view(), name="password_reset_confirm"),
    path("language/", set_language, name="set_language"),
]
