// <button data-opens="id"> opens a <dialog>; data-closes, or its form's success, closes it.
document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful) target.closest("dialog")?.close();
});
