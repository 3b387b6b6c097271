// The reply box. Text leaves it only once the server has accepted that text.
const form = document.getElementById("composer");
const box = form.elements.text;
const gate = document.getElementById("gate");
const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
const storage = form.dataset.draft;

// `attempt` is the last text submitted with its key: repeating that text repeats the key.
let { text = "", attempt = null } = JSON.parse(sessionStorage.getItem(storage)) ?? {};
box.value = text;

function save() {
  if (box.value) sessionStorage.setItem(storage, JSON.stringify({ text: box.value, attempt }));
  else sessionStorage.removeItem(storage);
}
box.addEventListener("input", save);

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !hasKeyboard) return;
  event.preventDefault();
  if (box.value.trim()) form.requestSubmit();
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (attempt?.text !== box.value) {
    // randomUUID() exists only over HTTPS.
    attempt = { text: box.value, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  detail.parameters.idempotency_key = attempt.key;
  save();
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  // What was typed while the reply travelled stays.
  if (box.value.startsWith(attempt.text)) box.value = box.value.slice(attempt.text.length);
  attempt = null;
  save();
  box.focus();
  document.dispatchEvent(new Event("composer:sent"));
});

// The second half of a double click finds the box empty: that is no mistake to point out.
box.addEventListener("invalid", (event) => event.preventDefault());

const isOpen = () => gate.childElementCount === 0;
let wasOpen = isOpen();
gate.addEventListener("patch:after", () => {
  if (isOpen() && !wasOpen && document.activeElement === document.body) box.focus();
  wasOpen = isOpen();
});
// In a frame, taking the focus would take it from the page around.
if (wasOpen && hasKeyboard && window === top) box.focus();
