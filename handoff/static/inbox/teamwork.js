// The heading's actions: their dialogs, their menu, and why one is unavailable.
import { toast } from "../ui/toasts.js";

const byId = (id) => document.getElementById(id);

// A dialog acts on what the operator saw on opening it, not on what a poll put behind it since.
function prepare(dialog) {
  for (const input of dialog.querySelectorAll("[data-copies]")) input.value = byId(input.dataset.copies).value;
  for (const error of dialog.querySelectorAll("[data-error]")) error.hidden = true;
  for (const option of byId("transfer-to").options) {
    option.disabled = option.value !== "" && option.value === byId("owner-seen").value;
  }
}

document.addEventListener("click", ({ target }) => {
  const unavailable = target.closest("[data-why]");
  if (unavailable) return toast(unavailable.dataset.why, "info");
  const opener = target.closest("[data-opens]");
  if (opener) prepare(byId(opener.dataset.opens));
  if (target.closest("#more-menu button")) byId("more-menu").hidePopover();
  if (target.closest("#more")) {
    const { bottom, right } = byId("more").getBoundingClientRect();
    byId("more-menu").style.inset = `${bottom + 6}px ${innerWidth - right}px auto auto`;
  }
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful && target.matches("form[data-resets]")) target.reset();
});
