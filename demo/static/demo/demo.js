const bubbles = document.getElementById("bubbles");
const composer = document.getElementById("phone-composer");
const clock = document.getElementById("phone-clock");

// Logging in or out inside the frame changes the CSRF token that this page was given.
function refreshToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!token) return;
  document.getElementById("csrf").dataset.token = token;
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}
document.addEventListener("submit", refreshToken, { capture: true });

// The field empties at once, ready for the next message, and gets its text back on a failure.
composer.addEventListener("htmx:beforeSend", () => composer.reset());
composer.addEventListener("htmx:afterRequest", ({ detail }) => {
  const field = composer.elements.text;
  if (!detail.successful) field.value = `${detail.requestConfig.parameters.text} ${field.value}`.trim();
});

for (const form of [composer, document.getElementById("suggestions")]) {
  form.addEventListener("htmx:afterRequest", () => {
    bubbles.parentElement.scrollTop = 0; // the bottom, in a reversed column
    htmx.trigger(bubbles, "refresh");
  });
}

function showTime() {
  const format = { timeStyle: "short", timeZone: clock.dataset.zone };
  clock.textContent = new Date().toLocaleTimeString("pt-BR", format);
}
showTime();
setInterval(showTime, 5000);
