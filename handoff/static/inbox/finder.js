// data-finder holds a search field and its results. The arrows walk their data-choice buttons.
// Enter in the field only leads to the first result, so that nothing is chosen unseen.
let leadsOn = false;
const partsOf = (finder) => [...finder.querySelectorAll("[type=search], [data-choice]")];

document.addEventListener("keydown", (event) => {
  const finder = event.target.closest("[data-finder]");
  if (!finder || event.isComposing) return;
  const parts = partsOf(finder);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  leadsOn = event.key === "Enter" && event.target === parts[0];
  if (leadsOn) htmx.trigger(parts[0], "find");
  else if (step) parts[parts.indexOf(event.target) + step]?.focus();
  else return;
  event.preventDefault();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const finder = target.closest("[data-finder]");
  if (finder && leadsOn) partsOf(finder)[1]?.focus();
  if (finder) leadsOn = false;
});
