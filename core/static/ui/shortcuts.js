// data-shortcut="KEY" on a control makes that key focus it (a text field) or click it (the rest).
// j and k walk the list's rows. No key acts while somebody types, or behind a dialog.
import { FIELD, noteTyping, types } from "./keys.js";
import { toast } from "./toasts.js";

const KEY = "shortcuts";
const FIRST_LETTER_MS = 400;
const ROW = ".row";
const enabled = document.getElementById("shortcuts-enabled");

const visible = (element) => element.getClientRects().length > 0;
const rows = () => [...document.querySelectorAll(ROW)].filter(visible);

// A row's checkbox may sit beside its link, so an entry is whichever child of the list holds it.
const entry = (element) => element.closest(".rows > *") ?? element.closest(ROW);
const currentRow = () =>
  rows().find((row) => entry(row).contains(document.activeElement)) ??
  rows().find((row) => entry(row).matches("[aria-current], :has([aria-current])"));

function step(by) {
  const all = rows();
  const from = all.indexOf(currentRow());
  const row = all[from < 0 ? 0 : from + by];
  (row?.querySelector("a[href]") ?? row)?.focus();
}

function controlFor(key) {
  const row = currentRow();
  const controls = [...document.querySelectorAll(`[data-shortcut="${CSS.escape(key)}"]`)].filter(
    (control) => !entry(control) || (row && entry(row).contains(control)),
  );
  const inClosedMenu = (control) => control.closest("[popover]") && !control.closest("[hidden]");
  return controls.find(visible) ?? controls.find(inClosedMenu);
}

function use(control) {
  if (control.disabled) {
    if (control.title) toast(control.title, "info");
  } else if (control.matches(FIELD)) control.focus();
  else control.click();
}

// A letter may be the first of a sentence meant for a box that is not there. So it acts only once
// no other follows, unless all that it does is to tick a row or move the cursor.
let waiting = null;
const isHarmless = (control) => control.matches(`${FIELD}, [type=checkbox], [data-mode]`);

function useUnlessTyping(control) {
  waiting = setTimeout(() => {
    waiting = null;
    if (!document.querySelector("dialog[open]")) use(document.getElementById(control.id) ?? control);
  }, FIRST_LETTER_MS);
}

function cancel() {
  clearTimeout(waiting);
  waiting = null;
}
addEventListener("pointerdown", cancel);

// On the window, so that a control's own handler goes first and can claim the key.
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.target.closest(FIELD)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "Escape") cancel();
  if (!types(event) || !enabled.checked) return;

  const key = event.key.toLowerCase();
  if (!waiting && (key === "j" || key === "k")) return step(key === "j" ? 1 : -1);
  if (event.repeat || (!waiting && key === " ")) return;
  const control = !waiting && controlFor(key);
  if (!control) {
    cancel();
    return noteTyping();
  }
  event.preventDefault();
  if (isHarmless(control) || key === "?") use(control);
  else useUnlessTyping(control);
});

const recall = () => (enabled.checked = localStorage.getItem(KEY) !== "off");
enabled.addEventListener("change", () => localStorage.setItem(KEY, enabled.checked ? "on" : "off"));
addEventListener("storage", recall);
recall();
