// The composer: a reply form and a note form, of which one shows. Each tool is a module.
import { fit, hasKeyboard, selectVariable, setUpBox } from "./composer.box.js";
import "./composer.canned.js";
import { setUpFiles } from "./composer.files.js";
import "./composer.suggestion.js";

const reply = document.getElementById("composer");
const box = reply.elements.text;
const gate = document.getElementById("gate");
const modes = [...document.querySelectorAll("[data-mode]")];
const formOf = (mode) => document.getElementById(mode.dataset.mode);

for (const mode of modes) {
  setUpBox(formOf(mode));
  mode.addEventListener("click", () => {
    for (const each of modes) {
      each.setAttribute("aria-pressed", each === mode);
      formOf(each).hidden = each !== mode;
    }
    fit(formOf(mode).elements.text);
    formOf(mode).elements.text.focus();
  });
}
setUpFiles();

// The server holds a reply back once for each thing that deserves a second look.
const notice = document.getElementById("second-look");
const lastMessage = () => document.getElementById("last-seen").value;
const warned = new Set();
let seenAtStart = box.value ? lastMessage() : null;

function warn(text) {
  notice.querySelector("span").textContent = text;
  notice.hidden = false;
}

function startOver() {
  seenAtStart = box.value ? lastMessage() : null;
  warned.clear();
  notice.hidden = true;
}

box.addEventListener("input", () => {
  if (!box.value) return startOver();
  seenAtStart ??= lastMessage();
  if (warned.delete("unfilled")) notice.hidden = true;
});
document.getElementById("suggest").addEventListener("htmx:beforeRequest", () => (seenAtStart ??= lastMessage()));
reply.addEventListener("composer:sent", startOver);
reply.addEventListener("composer:warn", ({ detail }) => warn(detail));

reply.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target !== reply) return;
  detail.parameters.last_seen_message_id = seenAtStart ?? lastMessage();
  detail.parameters.warned = [...warned];
});

reply.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
  if (target !== reply || xhr.status !== 200) return;
  const { warning, text } = JSON.parse(xhr.responseText);
  warned.add(warning);
  warn(text);
  box.focus();
  if (warning === "unfilled") selectVariable(box);
  else document.dispatchEvent(new Event("composer:unread"));
});

const isOpen = () => gate.childElementCount === 0;
let wasOpen = isOpen();
gate.addEventListener("patch:after", () => {
  if (isOpen() && !wasOpen && document.activeElement === document.body) box.focus();
  wasOpen = isOpen();
});
// In a frame, taking the focus would take it from the page around.
if (wasOpen && hasKeyboard && window === top) box.focus();
