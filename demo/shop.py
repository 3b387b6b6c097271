"""The sample store: the answers that it keeps, what a buyer could say, and its opening scenes."""

from demo.simulators.mercadolivre import buyer
from demo.simulators.mercadolivre.models import Complaint, Inquiry, Purchase
from demo.simulators.mercadolivre.store import KIT, NICKNAME, PIPETTE, SELLER_ID, TUBES, Listing
from sac.models import Account, Claim, Draft, KeptAnswer

WHOLE_STORE = ""
KEPT_ANSWERS = {
    WHOLE_STORE: {
        "Vem com nota fiscal?": "Olá! Sim, todo pedido segue com nota fiscal.",
    },
    KIT.id: {
        "A amostra precisa de gelo?": "Olá! Não precisa: o conservante a preserva por 30 dias.",
        "Quantos tubos vêm no kit?": "Olá! O kit traz três tubos, espátula e luvas, por R$ 189,90.",
    },
    PIPETTE.id: {
        "Vem calibrada?": "Olá! Sim, ela segue com certificado de calibração.",
    },
    TUBES.id: {
        "São livres de RNase?": "Olá! Sim, são livres de DNase e de RNase.",
    },
}
FOR_A_PERSON = {
    KIT.id: ["Serve para areia de praia?"],
    PIPETTE.id: ["Tem desconto para dez unidades?", "Existe versão multicanal?"],
    TUBES.id: ["Aguentam nitrogênio líquido?", "Tem na cor âmbar?"],
}
AFTER_BUYING = ["Quando chega o meu pedido?", "Podem reenviar a nota fiscal?"]
IN_A_CLAIM = ["Prefiro o dinheiro de volta.", "Como faço a devolução?"]


def furnish() -> None:
    account = Account.objects.get(seller_id=str(SELLER_ID))
    account.nickname = NICKNAME  # an imported token, unlike an authorization, brings no name
    account.save(update_fields=["nickname"])
    for item_id, answers in KEPT_ANSWERS.items():
        for question, answer in answers.items():
            KeptAnswer.objects.get_or_create(
                account=account, item_id=item_id, question=question, defaults={"answer": answer}
            )


def questions_about(listing: Listing) -> tuple[list[str], list[str]]:
    """Those with a kept answer, the team's own included, and those without one."""
    kept = KeptAnswer.objects.filter(item_id__in=[listing.id, WHOLE_STORE]).order_by("-id")
    known = list(kept.values_list("question", flat=True))
    return known[:3], [line for line in FOR_A_PERSON[listing.id] if line not in known]


def open_scenes() -> None:
    """One of each kind, through the webhook like any other."""
    if Inquiry.objects.exists() or Purchase.objects.exists():
        return
    buyer.ask(KIT, "Quantos tubos vêm no kit?")
    buyer.ask(KIT, "Dá para usar o kit com lodo de lagoa?")
    buyer.complain(
        buyer.buy(PIPETTE),
        Complaint.Reason.DEFECTIVE,
        "O êmbolo trava no meio do curso e a pipeta não aspira o volume certo.",
    )
    buyer.write(buyer.buy(TUBES), "Bom dia! Os tubos chegam até sexta? Tenho uma coleta marcada.")


def scenes_arrived() -> bool:
    answered = Inquiry.objects.exclude(answer="").exists()
    return answered and Draft.objects.count() >= 2 and Claim.objects.exists()
