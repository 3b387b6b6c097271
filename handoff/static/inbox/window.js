// The 24-hour window: the countdown, the template picker, and the text that waits for it to reopen.
const countdown = document.getElementById("countdown");
const templates = document.getElementById("templates");
const box = document.getElementById("composer").elements.text;
const isClosed = () => document.getElementById("gate-window") !== null;
const load = (region) => htmx.trigger(region, "window:load");

// A draft lasts as long as its tab, but the customer may take days to answer a template.
const kept = `kept:${box.form.dataset.draft}`;
function keepText() {
  if (box.value && (isClosed() || localStorage.getItem(kept))) localStorage.setItem(kept, box.value);
  else localStorage.removeItem(kept);
}
if (!box.value && localStorage.getItem(kept)) {
  box.value = localStorage.getItem(kept);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
box.addEventListener("input", keepText);
box.form.addEventListener("composer:sent", keepText);

// Only the clock and a new message move the window.
const moment = () => `${Math.floor(Date.now() / 60_000)} ${isClosed()} ${document.getElementById("last-seen").value}`;
let shownAt = moment();

function follow() {
  const moved = shownAt !== moment();
  shownAt = moment();
  if (moved) load(countdown);
  if (isClosed() && templates.hidden) keepText();
  // A template may be approved meanwhile, but one that is being filled in is left alone.
  const waiting = moved && !templates.querySelector("form");
  if (isClosed() && (templates.hidden || waiting)) load(templates);
  templates.hidden = !isClosed();
}
document.getElementById("thread").addEventListener("patch:after", follow);
addEventListener("load", follow);

templates.addEventListener("change", ({ target }) => {
  if (target.id !== "template-choice") return;
  for (const form of templates.querySelectorAll("form")) form.hidden = form.id !== target.value;
});

templates.addEventListener("input", ({ target }) => {
  for (const mark of target.form?.querySelectorAll("mark") ?? []) {
    if (mark.dataset.variable === target.name) mark.textContent = target.value.trim() || mark.dataset.blank;
  }
});

// A fresh picker has fresh idempotency keys.
templates.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target !== templates && detail.xhr.status === 204) load(templates);
});
