// The quote's dialog. Rows come and go here; every sum is the server's.
import "./finder.js";

const dialog = document.getElementById("quote-dialog");
const changed = () => dialog.querySelector("form").dispatchEvent(new Event("input"));

function add(match) {
  const rows = document.getElementById("quote-rows");
  rows.append(match.nextElementSibling.content);
  document.getElementById("quote-search").value = "";
  document.getElementById("quote-matches").replaceChildren();
  const quantity = rows.lastElementChild.querySelector("input:not([type=hidden])");
  quantity.focus();
  quantity.select();
  changed();
}

function remove(row) {
  row.remove();
  document.getElementById("quote-search").focus();
  changed();
}

dialog?.addEventListener("htmx:afterSwap", ({ target }) => target === dialog && dialog.showModal());
dialog?.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return; // the second half of a double click would hit the next row
  if (target.closest("[data-adds]")) add(target.closest("[data-adds]"));
  else if (target.closest("[data-removes]")) remove(target.closest(".line"));
});

// While a lookup runs, the last one's answer must not pass for this one's.
document.addEventListener("htmx:beforeRequest", ({ target }) => {
  const answer = target.querySelector(":scope > .lookup__answer");
  if (!answer) return;
  answer.replaceChildren();
  target.querySelector("[data-error]").hidden = true;
});
