// The customer's message that the next reply quotes. It is kept with the draft.
const form = document.getElementById("composer");
const strip = document.getElementById("quoting");
const field = form.elements.quoted_message_id;
const storage = `quote:${form.dataset.draft}`;
let travelling = null;

function quote(message) {
  strip.hidden = !message;
  field.value = message?.id ?? "";
  strip.querySelector("span").textContent = message?.preview ?? "";
  if (message) sessionStorage.setItem(storage, JSON.stringify(message));
  else sessionStorage.removeItem(storage);
}
quote(JSON.parse(sessionStorage.getItem(storage)));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-quote]");
  if (!button) return;
  quote({ id: button.dataset.quote, preview: button.dataset.preview });
  document.querySelector('[data-mode="composer"]').click();
});
strip.querySelector("button").addEventListener("click", () => {
  quote(null);
  form.elements.text.focus();
});

// One that was chosen while the reply travelled is for the next reply.
form.addEventListener("htmx:beforeSend", ({ detail }) => {
  travelling = detail.requestConfig.formData.get("quoted_message_id") ?? travelling;
});
form.addEventListener("composer:sent", () => field.value === travelling && quote(null));
