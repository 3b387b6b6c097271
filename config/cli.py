"""The `balcao` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    is_demo = sys.argv[1:2] == ["demo"] or sys.argv[1:3] == ["help", "demo"]
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.demo_settings" if is_demo else "config.settings"
    execute_from_command_line(sys.argv)
