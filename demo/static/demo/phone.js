import "./phone.files.js";

const bubbles = document.getElementById("bubbles");
const composer = document.getElementById("phone-composer");
const clock = document.getElementById("phone-clock");

// The field empties at once, ready for the next message, and gets its text back on a failure.
composer.addEventListener("htmx:beforeSend", () => composer.reset());
composer.addEventListener("htmx:afterRequest", ({ detail }) => {
  const field = composer.elements.text;
  if (!detail.successful) field.value = `${detail.requestConfig.parameters.text} ${field.value}`.trim();
});

bubbles.addEventListener("click", ({ target }) => target.closest("[popover]")?.hidePopover());

document.querySelector(".phone").addEventListener("htmx:afterRequest", ({ target }) => {
  if (target === bubbles) return;
  bubbles.parentElement.scrollTop = 0; // the bottom, in a reversed column
  htmx.trigger(bubbles, "refresh");
});

function showTime() {
  const format = { timeStyle: "short", timeZone: clock.dataset.zone };
  clock.textContent = new Date().toLocaleTimeString("pt-BR", format);
}
showTime();
setInterval(showTime, 5000);
