// <button data-opens="id"> opens a <dialog>; data-closes, or its form's success, closes it.
// A request from an element with data-stays-open leaves it open.
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.opens);
    for (const stale of dialog.querySelectorAll("[data-error]")) stale.hidden = true;
    dialog.showModal();
  }
  target.closest("[data-closes]")?.closest("dialog").close();
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.hasAttribute("data-stays-open")) return;
  if (detail.successful && detail.requestConfig.verb !== "get") target.closest("dialog")?.close();
});
