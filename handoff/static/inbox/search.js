// Results as one types. They live outside the regions that the poll patches.
const finder = document.getElementById("finder");
const box = document.getElementById("search");
const found = document.getElementById("found");
const failed = document.getElementById("search-failed");
const standalone = finder.classList.contains("finder--page");
const CARRIED = "search";

function showOrHide() {
  const open = standalone || box.value.trim() !== "";
  finder.classList.toggle("finder--open", open);
  if (open) return;
  found.replaceChildren();
  failed.hidden = true;
}

box.addEventListener("input", showOrHide);
box.addEventListener("htmx:confirm", (event) => {
  if (!finder.classList.contains("finder--open")) event.preventDefault();
});
box.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  failed.hidden = detail.xhr.status === 200;
  found.scrollTop = 0;
  if (standalone) history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  showOrHide();
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  box.addEventListener(failure, () => (failed.hidden = false));
}

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  htmx.trigger(box, "find");
});

finder.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    if (standalone) return location.assign(document.querySelector(".queue__header a").href);
    box.value = "";
    box.blur();
    showOrHide();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const stops = [box, ...found.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    event.preventDefault();
  }
});

// Opening a result keeps the others beside it.
found.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
  if (target.closest("a") && !ctrlKey && !metaKey) sessionStorage.setItem(CARRIED, box.value);
});
document.addEventListener("DOMContentLoaded", () => {
  const carried = sessionStorage.getItem(CARRIED);
  sessionStorage.removeItem(CARRIED);
  if (!carried || standalone) return;
  box.value = carried;
  showOrHide();
  setTimeout(() => htmx.trigger(box, "find")); // once htmx has read the page
});
