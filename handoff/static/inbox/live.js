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
addEventListener("load", refresh);

// Only a tab that someone can see marks its conversation as read.
const noteVisibility = () => (live.elements.visible.value = document.hidden ? "" : "1");
noteVisibility();
document.addEventListener("visibilitychange", () => {
  noteVisibility();
  refresh();
});

// Browsers slow a hidden tab's timers to one a minute, but not its workers'.
new Worker(live.elements.visible.dataset.ticker).onmessage = () => {
  if (document.hidden) htmx.trigger(live, "tick");
};

// <button data-sets="rows" value="80"> moves the position: more rows, or earlier messages.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-sets]");
  if (!button) return;
  live.elements[button.dataset.sets].value = button.value;
  refresh();
});
