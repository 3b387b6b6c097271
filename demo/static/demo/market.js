// After the buyer acts: empty the field that was sent, and show the result without waiting.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || !target.matches("#market form")) return;
  target.reset();
  htmx.trigger("#poll", "refresh");
});
