// Prices and documents: a result goes into the reply, or into a note if it is internal.
import { insert } from "./composer.box.js";
import "./finder.js";

const dialog = document.getElementById("reference");
const field = dialog?.querySelector("[type=search]");

// A search field would spend the first Esc on clearing itself.
field?.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());

// The next search starts empty: a price shown earlier may have changed.
dialog?.addEventListener("close", () => {
  if (dialog.open) return;
  field.value = "";
  document.getElementById("reference-results").replaceChildren();
});

dialog?.addEventListener("click", ({ target }) => {
  const { inserts, into } = target.closest("[data-inserts]")?.dataset ?? {};
  if (!inserts) return;
  dialog.close();
  document.querySelector(`[data-mode="${into}"]`).click();
  const box = document.getElementById(into).elements.text;
  const at = box.selectionEnd;
  insert(box, /\S$/.test(box.value.slice(0, at)) ? `\n${inserts}` : inserts, at, at);
  box.focus(); // behind a gate, the box shows only once it holds something
});
