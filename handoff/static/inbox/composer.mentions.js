// "@" in a note lists the colleagues. The focus stays in the box, which points at the current one.
import { fold } from "../ui/text.js";
import { toast } from "../ui/toasts.js";
import { insert } from "./composer.box.js";

const box = document.getElementById("note-form").elements.text;
const picker = document.getElementById("mention-picker");
const list = document.getElementById("mentionable");
const typed = () => /(?<![\p{L}\d_])@([\p{L}\d_.@+-]*)$/u.exec(box.value.slice(0, box.selectionStart));
let matches = [];
let current;

function show(options, pointed = options[0]) {
  [matches, current] = [options, pointed];
  picker.hidden = !current;
  for (const option of list.children) {
    option.hidden = !matches.includes(option);
    option.setAttribute("aria-selected", option === current);
  }
  if (!current) return box.removeAttribute("aria-activedescendant");
  box.setAttribute("aria-activedescendant", current.id);
  current.scrollIntoView({ block: "nearest" });
}

function filter() {
  const found = document.activeElement === box && typed();
  if (!found) return show([]);
  const query = fold(found[1]);
  const begins = (option) => fold(option.textContent).split(/\s+@?/).some((word) => word.startsWith(query));
  const options = [...list.children].filter(begins);
  show(options, options.find(({ dataset }) => fold(dataset.username) === query));
}

const choose = (option) => insert(box, `@${option.dataset.username} `, typed()?.index);

box.addEventListener("input", () => {
  if (typed() && !list.childElementCount) htmx.trigger(list, "picker:open");
  filter();
});
list.addEventListener("htmx:afterRequest", filter);

box.addEventListener("keydown", (event) => {
  if (!current || event.isComposing || event.shiftKey) return;
  if (!typed()) return show([]); // the cursor has moved away
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) show(matches, matches.at((matches.indexOf(current) + step) % matches.length));
  else if (event.key === "Escape") show([]);
  else if (event.key === "Enter" || event.key === "Tab") choose(current);
  else return;
  event.preventDefault();
});

box.addEventListener("blur", () => show([]));
box.addEventListener("click", filter);
picker.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option) choose(option);
});

document.addEventListener("mentions:left-out", ({ detail }) => toast(detail.value, "warning"));
