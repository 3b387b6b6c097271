// Selected rows outlive the poll's patches. Each keeps the unread count that it was selected
// with, so that the server can spare a conversation whose customer has written since.
import { toast } from "../ui/toasts.js";

const rows = document.getElementById("rows");
const bulk = document.getElementById("bulk");
const selected = new Map();

function show() {
  for (const [id, value] of selected) {
    const box = document.getElementById(id);
    if (box) Object.assign(box, { checked: true, value });
    else selected.delete(id);
  }
  bulk.hidden = selected.size === 0;
  document.getElementById("bulk-count").textContent = selected.size;
}

rows.addEventListener("change", ({ target: box }) => {
  if (box.checked) selected.set(box.id, box.value);
  else selected.delete(box.id);
  show();
});
rows.addEventListener("patch:after", show);

bulk.addEventListener("reset", () => {
  selected.clear();
  show();
});
bulk.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (successful && xhr.responseText) toast(xhr.responseText, "info");
  if (xhr.status && xhr.status < 500) bulk.reset();
});
