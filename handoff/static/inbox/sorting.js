// The dialogs that snooze and label a conversation.
import { fold } from "../ui/text.js";

const byId = (id) => document.getElementById(id);

document.addEventListener("click", ({ target }) => {
  const choices = byId(target.closest("[data-opens]")?.dataset.opens)?.querySelector("[data-loads]");
  if (!choices) return;
  choices.replaceChildren();
  htmx.trigger(choices, "opened");
});

byId("snooze-dialog").addEventListener("input", ({ target: { value, dataset } }) => {
  if (!dataset.closesAt) return;
  // Both are the company's time, spelled so that they sort.
  byId("snooze-window").className = value >= dataset.closesAt ? "notice notice--warning" : "muted small";
});

byId("snooze-dialog").addEventListener("keydown", (event) => {
  const choice = event.target.closest(".snooze__choices button");
  const next = { ArrowDown: choice?.nextElementSibling, ArrowUp: choice?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// What is typed narrows the labels. Ticking one of them completes it, instead of creating another.
function narrow() {
  const wanted = fold(byId("new-labels").value.split(",").at(-1).trim());
  for (const box of byId("label-choices").querySelectorAll("[type=checkbox]")) {
    box.parentElement.hidden = !fold(box.value).includes(wanted);
  }
}

byId("labels-dialog").addEventListener("input", ({ target }) => {
  if (target.type === "checkbox") byId("new-labels").value = byId("new-labels").value.replace(/[^,]*$/, "");
  narrow();
});
