// <a data-explains> opens its page's content in the side sheet. With a modifier key it stays a link.
const sheet = document.getElementById("why-sheet");
const body = document.getElementById("why-body");

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-explains]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  body.replaceChildren();
  sheet.querySelector("[data-error]").hidden = true;
  document.getElementById("why-page").href = link.href;
  sheet.showModal();
  // The request belongs to the sheet, because a poll may replace the link meanwhile.
  htmx.ajax("GET", link.href, { source: body, target: body });
});

// A click on the backdrop has the dialog as its target, and lands to the left of it.
sheet.addEventListener("click", ({ target, offsetX }) => {
  if (target === sheet && offsetX < 0) sheet.close();
});
