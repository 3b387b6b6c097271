// The composer: a reply form and a note form, of which one shows. Each tool is a module.
import { isTyping } from "../ui/keys.js";
import { fit, hasKeyboard, selectVariable, setUpBox } from "./composer.box.js";
import "./composer.canned.js";
import { setUpFiles } from "./composer.files.js";
import "./composer.quoting.js";
import "./composer.reference.js";
import "./composer.suggestion.js";
import "./composer.voice.js";

const reply = document.getElementById("composer");
const box = reply.elements.text;
const gate = document.getElementById("gate");
const modes = [...document.querySelectorAll("[data-mode]")];
const formOf = (mode) => document.getElementById(mode.dataset.mode);

const shownBox = () => modes.map(formOf).find((form) => !form.hidden).elements.text;
const lastMode = `mode:${reply.dataset.draft}`;

function show(mode) {
  for (const each of modes) {
    each.setAttribute("aria-pressed", each === mode);
    formOf(each).hidden = each !== mode;
  }
  sessionStorage.setItem(lastMode, mode.dataset.mode);
  fit(shownBox());
}

for (const mode of modes) {
  setUpBox(formOf(mode));
  mode.addEventListener("click", () => {
    show(mode);
    shownBox().focus();
  });
}
// The rest of a half-written note must not land in the customer's box.
show(modes.find((mode) => formOf(mode).id === sessionStorage.getItem(lastMode) && formOf(mode).elements.text.value) ?? modes[0]);
setUpFiles();

// The server holds a reply back once for each thing that deserves a second look.
const notice = document.getElementById("second-look");
const lastMessage = () => document.getElementById("last-seen").value;
const warned = new Set();
const hasContent = () => box.value !== "" || !document.getElementById("upload").hidden;
let seenAtStart = hasContent() ? lastMessage() : null;

function warn(text) {
  notice.querySelector("span").textContent = text;
  notice.hidden = false;
}

function startOver() {
  seenAtStart = hasContent() ? lastMessage() : null;
  warned.clear();
  notice.hidden = true;
}

function changed() {
  if (!hasContent()) return startOver();
  seenAtStart ??= lastMessage();
  if (warned.delete("unfilled")) notice.hidden = true;
}
box.addEventListener("input", changed);
reply.addEventListener("composer:file", changed);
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
  const { warning, text, last_message_id: warnedOf } = JSON.parse(xhr.responseText);
  if (warnedOf) seenAtStart = warnedOf; // a still newer message holds it again
  else warned.add(warning);
  warn(text);
  box.focus();
  if (warning === "unfilled") selectVariable(box);
  else document.dispatchEvent(new Event("composer:unread"));
});

const isOpen = () => gate.childElementCount === 0;
let wasOpen = isOpen();

// A box that vanished under the cursor would leave the rest of the sentence to the page.
function keepIfInUse() {
  if (wasOpen) reply.toggleAttribute("data-in-use", reply.contains(document.activeElement));
}
gate.addEventListener("patch:before", keepIfInUse);
box.addEventListener("input", () => isOpen() || reply.toggleAttribute("data-in-use", true));

gate.addEventListener("patch:after", () => {
  if (isOpen() && !wasOpen && document.activeElement === document.body && !isTyping()) box.focus();
  wasOpen = isOpen();
});
// In a frame, taking the focus would take it from the page around.
if ((wasOpen || reply.hidden) && hasKeyboard && window === top && !isTyping()) shownBox().focus();
