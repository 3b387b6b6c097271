// The poll: #live holds where the operator is, and asks the server what changed.
const live = document.getElementById("live");
const offline = document.getElementById("offline");
const signedOut = document.getElementById("signed-out");
const refresh = () => htmx.trigger(document.body, "refresh");

live.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (xhr.status === 404) return location.reload(); // the conversation was erased
  signedOut.hidden = xhr.status !== 401;
  offline.hidden = Boolean(successful) || xhr.status === 401;
});

// Once signed out, stop asking on the timer; coming back to the window asks again.
live.addEventListener("htmx:confirm", (event) => {
  if (!signedOut.hidden && event.detail.triggeringEvent?.type !== "refresh") event.preventDefault();
});
addEventListener("focus", refresh);
addEventListener("online", refresh);

// <button data-sets="rows" value="80"> moves the position: more rows, or earlier messages.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-sets]");
  if (!button) return;
  live.elements[button.dataset.sets].value = button.value;
  refresh();
});
