from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    """Each role may do all that the ones before it may."""

    OPERATOR = "operator", _("Operator")
    SUPERVISOR = "supervisor", _("Supervisor")
    ADMIN = "admin", _("Administrator")


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.clean()
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, role=Role.ADMIN, **fields)


class User(AbstractBaseUser):
    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("name"), max_length=150, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.OPERATOR)
    notify_by_email = models.BooleanField(_("notify by e-mail"), default=True)
    sign_replies = models.BooleanField(_("put my name before my replies"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("team member")
        verbose_name_plural = _("team members")
        ordering = ["username"]

    def __str__(self) -> str:
        return self.name or self.username

    def clean(self) -> None:
        """No database constraint: stored names that differ only by case must keep working."""
        super().clean()
        names = dict(User.objects.values_list("pk", "username"))
        if names.pop(self.pk, None) == self.username:
            return
        for name in names.values():  # SQLite would fold only the letters without accents
            if name.casefold() == self.username.casefold():
                message = _("There is already a team member called “%(name)s”.") % {"name": name}
                raise ValidationError({"username": message})

    def has_role(self, role: str) -> bool:
        return self.is_active and Role.values.index(self.role) >= Role.values.index(role)

    # Django's admin asks these. Everyone may enter; each page names the role that it needs.
    @property
    def is_staff(self) -> bool:
        return self.is_active

    @property
    def is_superuser(self) -> bool:
        return self.has_role(Role.ADMIN)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_superuser


class ApiToken(models.Model):
    """Only a digest is kept, so a token is seen once."""

    user = models.ForeignKey(
        User, models.CASCADE, related_name="tokens", verbose_name=_("team member")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return f"{self.user} · {self.created_at:%Y-%m-%d}"
