// Tells a key pressed on purpose from one that is held down, or is part of a sentence.
export const FIELD = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=submit])";
const PAUSE_MS = 1500;
const CARRIED = "typed-at";

// A page may give way to another in the middle of a word.
let typedAt = Number(sessionStorage.getItem(CARRIED));
sessionStorage.removeItem(CARRIED);
addEventListener("pagehide", () => sessionStorage.setItem(CARRIED, typedAt));

// A run of typing ends with a pause, a click, Esc or Tab. Until then, move nobody's cursor.
export const isTyping = () => Date.now() - typedAt < PAUSE_MS;
export const noteTyping = () => (typedAt = Date.now());
const endRun = () => (typedAt = 0);

// Brazilian keyboards type / and ? with AltGr, which Windows reports as Ctrl+Alt.
const isModified = (event) =>
  (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
export const types = (event) => !isModified(event) && /^(.|Dead|Backspace)$/u.test(event.key);

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function inField(event) {
  if (event.key === "Enter") {
    const breaksLine = event.target.matches("textarea") && !isModified(event);
    if (event.repeat && !breaksLine) swallow(event);
    if (!event.shiftKey) endRun();
  } else if (types(event)) noteTyping();
}

// Enter and the space bar would press whichever button or link has the focus.
function outsideField(event) {
  if (isTyping() && (types(event) || event.key === "Enter")) {
    noteTyping();
    swallow(event);
  } else if (event.repeat && (event.key === "Enter" || (event.key === " " && event.target.matches("button")))) {
    swallow(event);
  }
}

function screen(event) {
  if (event.key === "Escape" || event.key === "Tab" || event.key?.startsWith("Arrow")) endRun();
  else if (event.target.closest(FIELD)) inField(event);
  else outsideField(event);
}

// While capturing, so that no handler hears a key that is swallowed.
addEventListener("keydown", screen, true);
addEventListener("pointerdown", endRun, true);
