from django.contrib import admin
from django.contrib.auth import admin as _auth_admin  # noqa: F401 (it registers Group)
from django.contrib.auth.models import Group

from core.admin import company, departments, records, team

__all__ = ["company", "departments", "records", "team"]

admin.site.unregister(Group)  # roles take the place of groups
