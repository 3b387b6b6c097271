// "/" opens the canned replies. The focus stays in the box, which points at the current option.
import { fold } from "../ui/text.js";
import { insert, selectVariable } from "./composer.box.js";

const box = document.getElementById("composer").elements.text;
const picker = document.getElementById("picker");
const list = document.getElementById("canned");
const empty = document.getElementById("picker-empty");
const typed = () => /(?<=^|\s)\/([\p{L}\d_-]*)$/u.exec(box.value.slice(0, box.selectionStart));
let byButton = false;
let loaded = false;
let matches = [];
let current;

function point(option) {
  current = option;
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  if (!option) return box.removeAttribute("aria-activedescendant");
  box.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function close() {
  picker.hidden = true;
  byButton = false;
  matches = [];
  point(undefined);
}

// A slash that opens a line asks for a canned reply. Further on it may be plain text, as in
// "R$ 90 /m": Enter then sends, unless a whole shortcut follows a line that quotes no figure.
const lineBefore = (found) => box.value.slice(0, found.index).split("\n").at(-1).trim();
const isAskedFor = (found) => byButton || !lineBefore(found);

function filter() {
  const found = typed();
  if (!found) return close();
  const query = fold(found[1]);
  const options = loaded ? [...list.children] : [];
  const named = options.filter(({ dataset }) => fold(dataset.name).startsWith(query));
  // In the middle of a sentence, as in "R$ 90 /mês", only a shortcut's own beginning counts.
  const mentions = ({ dataset }) => found.index === 0 && fold(`${dataset.name} ${dataset.text}`).includes(query);
  matches = named.length ? named : options.filter(mentions);
  if (loaded && !matches.length && query && found.index > 0) return close();
  for (const option of list.children) option.hidden = !matches.includes(option);
  list.hidden = !matches.length;
  empty.hidden = !loaded || matches.length > 0;
  const spelledOut = !/\d/.test(lineBefore(found)) && named.find(({ dataset }) => fold(dataset.name) === query);
  point(spelledOut || (isAskedFor(found) ? matches[0] : undefined));
}

function choose(option) {
  insert(box, option.dataset.text, typed()?.index);
  close();
  selectVariable(box);
}

box.addEventListener("input", () => {
  if (picker.hidden && typed()) {
    // Asked for each time, because the registration may have been corrected since.
    picker.hidden = loaded = false;
    htmx.trigger(list, "picker:open");
  }
  if (!picker.hidden) filter();
});

list.addEventListener("htmx:afterRequest", ({ detail }) => {
  loaded = true;
  if (detail.successful && !picker.hidden) filter();
  else close();
});

box.addEventListener("keydown", (event) => {
  if (picker.hidden || event.isComposing || event.shiftKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const chosen = { Enter: current, Tab: current ?? matches[0] }[event.key];
  if (step) point(current ? matches.at((matches.indexOf(current) + step) % matches.length) : matches.at(Math.min(step, 0)));
  else if (event.key === "Escape") close();
  else if (chosen) choose(chosen);
  else if (event.key !== "Enter") return;
  else if (!typed() || !isAskedFor(typed())) return close(); // whereas a mistyped shortcut is not sent
  event.preventDefault();
});

box.addEventListener("blur", close);
box.addEventListener("click", () => picker.hidden || filter());
picker.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option) choose(option);
});
document.getElementById("open-canned").addEventListener("click", () => {
  const before = box.value.slice(0, box.selectionEnd);
  byButton = true;
  insert(box, typed() ? "" : /\S$/.test(before) ? " /" : "/", box.selectionEnd);
});
