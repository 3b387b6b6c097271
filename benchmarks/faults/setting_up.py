"""The owner's first commands, in one process of the product's: each start costs seconds."""

from pathlib import Path

from django.core.management import call_command


def set_up(usernames: list[str], manual: str) -> None:
    """Its last words of output are the API tokens, in order."""
    call_command("migrate", verbosity=0)
    for name in usernames:
        call_command("add_operator", name, "--role", "supervisor")
    call_command("import_company", Path(__file__).with_name("company.yaml"))
    call_command("import_knowledge", manual)
    for name in usernames:
        call_command("api_token", name)
