"""The demo's fictitious people."""

from django.db import transaction

from core.models import Department, Role, User
from demo.simulators.models import Phone

PASSWORD = "balcao-demo"
TEAM = {
    Role.OPERATOR: ("ana", "Ana Exemplo"),
    Role.SUPERVISOR: ("sofia", "Sofia Exemplo"),
    Role.ADMIN: ("admin", "Artur Exemplo"),
}
FIRST_NAMES = ("Helena", "Rafael", "Camila", "Bruno", "Luiza", "Marina", "Tiago", "Clara", "Davi")
SURNAMES = ("Modelo", "Amostra", "Teste", "Piloto", "Ensaio")
FIRST_NUMBER = 5541990000001


def member(role: Role) -> User:
    """Created again if it was removed or renamed in the admin."""
    username, name = TEAM[role]
    found = User.objects.filter(username=username).first()
    return found or User.objects.create_user(username, PASSWORD, name=name, role=role)


def staff_departments() -> None:
    """The operator is in one only, so that the other's conversations are hidden from her."""
    for code, role in (("comercial", Role.OPERATOR), ("financeiro", Role.SUPERVISOR)):
        Department.objects.get(code=code).members.add(member(role))


def customer(position: int) -> Phone:
    name = f"{FIRST_NAMES[position % len(FIRST_NAMES)]} {SURNAMES[position % len(SURNAMES)]}"
    wa_id = str(FIRST_NUMBER + position)
    return Phone.objects.get_or_create(wa_id=wa_id, defaults={"name": name})[0]


@transaction.atomic
def new_customer() -> Phone:
    """A customer who has not written yet."""
    last = Phone.objects.last()
    return last if last and not last.chat.exists() else customer(Phone.objects.count())
