from playwright.sync_api import expect

from conversations.models import Attachment
from tests.support.inbox import conversation
from tests.support.pictures import png
from tests.support.signing_in import sign_in

HAND_OVER = """(target, [how, name, text]) => {
  const data = new DataTransfer();
  data.items.add(new File([text], name));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  target.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


def test_it_sends_files_by_button_paste_and_drop(
    page, live_server, company, ana, settings, tmp_path
):
    settings.MEDIA_ROOT, settings.MEDIA_MAX_BYTES = tmp_path, 2000
    session = conversation(state="HUMAN", operator=ana)
    sign_in(page, live_server, ana)
    page.goto(live_server.url + session.get_absolute_url())
    box, chip = page.get_by_label("Sua resposta"), page.get_by_label("Arquivo anexado")
    composer, thread = page.locator(".compose"), page.get_by_role("log")

    # Refusals, the page's and the server's, keep the text and the file.
    box.fill("a" * 1030)
    box.evaluate(HAND_OVER, ["paste", "vazio.txt", ""])
    expect(composer).to_contain_text("está vazio")
    box.evaluate(HAND_OVER, ["paste", "grande.txt", "a" * 2001])
    expect(composer).to_contain_text("grande demais")
    with page.expect_file_chooser() as chooser:
        composer.get_by_role("button", name="Anexar").click()
    chooser.value.set_files({"name": "gel.png", "mimeType": "image/png", "buffer": png()})
    expect(chip.locator("canvas")).to_be_visible()
    box.press("Enter")
    expect(page.get_by_text("1024 caracteres")).to_be_visible()
    expect(box).to_have_value("a" * 1030)

    box.fill("Foto do gel")
    composer.get_by_role("button", name="Enviar").dblclick()
    expect(chip).to_be_hidden()
    expect(box).to_have_value("")

    box.evaluate(HAND_OVER, ["paste", "colado.txt", "colado"])
    expect(chip).to_contain_text("colado.txt")
    box.press("Enter")
    expect(chip).to_be_hidden()

    thread.evaluate(HAND_OVER, ["dragover", "solto.txt", "a,b"])
    expect(composer.get_by_text("Solte o arquivo")).to_be_visible()
    thread.evaluate(HAND_OVER, ["drop", "solto.txt", "a,b"])
    box.press("Enter")
    expect(thread).to_contain_text("solto.txt")
    expect(chip).to_be_hidden()  # a poll can show the message before its own request has ended

    # A file meant for a note, or removed, never goes with the next reply.
    thread.evaluate(HAND_OVER, ["drop", "engano.txt", "engano"])
    chip.get_by_role("button", name="Remover").click()
    composer.get_by_role("button", name="Nota interna").click()
    page.get_by_label("Sua nota").evaluate(HAND_OVER, ["paste", "interno.txt", "interno"])
    expect(page.get_by_text("só pode ir em uma resposta")).to_be_visible()
    composer.get_by_role("button", name="Responder").click()
    box.fill("Só texto")
    box.press("Enter")
    expect(thread).to_contain_text("Só texto")

    sent = Attachment.objects.order_by("pk").values_list("name", "message__kind", "message__text")
    assert list(sent) == [
        ("gel.png", "image", "Foto do gel"),
        ("colado.txt", "document", ""),
        ("solto.txt", "document", ""),
    ]
