"""Programs that run with an installation's settings. Importing the package sets Django up."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
