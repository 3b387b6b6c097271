// A text box with a draft. Text leaves it only once the server has accepted that text.
import { toast } from "../ui/toasts.js";

export const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
// randomUUID() exists only over HTTPS.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function insert(box, text, start = box.selectionStart, end = box.selectionEnd) {
  box.focus();
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input"));
}

export function selectVariable(box) {
  const found = /\{[\p{L}_][\p{L}\d_-]*\}/u.exec(box.value);
  if (found) box.setSelectionRange(found.index, found.index + found[0].length);
}

// For browsers without `field-sizing`.
export function fit(box) {
  if (CSS.supports("field-sizing", "content")) return;
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight}px`;
}

export function setUpBox(form) {
  const box = form.elements.text;
  const storage = form.dataset.draft;
  // `attempt` is the last text submitted with its key: repeating that text repeats the key.
  let { text = "", attempt = null } = JSON.parse(sessionStorage.getItem(storage)) ?? {};
  box.value = text;

  // Words typed anew are another message, even if they are the same words.
  box.addEventListener("beforeinput", () => {
    if (box.value && box.selectionEnd - box.selectionStart === box.value.length) attempt = null;
  });
  box.addEventListener("input", () => box.value || (attempt = null));

  function save() {
    fit(box);
    document.querySelector(`[data-mode="${form.id}"]`).toggleAttribute("data-drafted", box.value !== "");
    if (box.value) sessionStorage.setItem(storage, JSON.stringify({ text: box.value, attempt }));
    else sessionStorage.removeItem(storage);
  }
  box.addEventListener("input", save);
  save();

  // On the form, so that a picker listening on the box can claim the key first.
  form.addEventListener("keydown", (event) => {
    if (event.target !== box || event.defaultPrevented || event.isComposing) return;
    if (event.key !== "Enter" || event.shiftKey || !hasKeyboard) return;
    event.preventDefault();
    if ((box.value.trim() || !box.required) && !event.repeat) form.requestSubmit();
  });

  // The second half of a double click must not answer a warning that the first half raised.
  form.querySelector("[type=submit]").addEventListener("click", (event) => {
    if (event.detail > 1) event.preventDefault();
  });
  box.addEventListener("invalid", (event) => event.preventDefault());

  form.addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (target !== form) return;
    if (attempt?.text !== box.value) attempt = { text: box.value, key: newKey() };
    detail.parameters.idempotency_key = attempt.key;
    save();
  });

  form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target !== form || detail.xhr.status !== 204) return;
    // What was typed while the text travelled stays.
    if (attempt && box.value.startsWith(attempt.text)) box.value = box.value.slice(attempt.text.length);
    attempt = null;
    save();
    box.focus();
    if (detail.xhr.getResponseHeader("X-Already-Sent")) toast(form.dataset.alreadySent, "warning");
    form.dispatchEvent(new Event("composer:sent", { bubbles: true }));
  });
}
