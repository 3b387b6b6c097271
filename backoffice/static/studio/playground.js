// Shows a message while the agents think, and gives it back to the field if the turn fails.
const form = document.getElementById("say");
const field = document.getElementById("message");
const pending = Object.assign(document.createElement("p"), { className: "prose trial trial--customer trial--pending" });

function settle() {
  const turns = document.getElementById("turns");
  turns.scrollTop = turns.scrollHeight;
  for (const control of form.querySelectorAll("input, button")) control.disabled = Boolean(document.getElementById("over"));
}

form.addEventListener("htmx:beforeSend", () => {
  pending.textContent = field.value;
  field.value = "";
  document.getElementById("turns").append(pending);
  settle();
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  pending.remove();
  if (!detail.successful) field.value = `${pending.textContent} ${field.value}`.trim();
});
document.getElementById("conversation").addEventListener("htmx:afterSwap", settle);
document.getElementById("restart").addEventListener("htmx:afterRequest", () => field.focus());
settle();
