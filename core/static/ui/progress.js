// Shows that something is on its way: a bar at the top, and aria-busy on the button that asked.
// Polls carry data-quiet and show nothing.
const GIVE_UP_MS = 15000;
const bar = document.getElementById("progress");
const pending = new Set();

function begin(button) {
  const finish = () => {
    pending.delete(finish);
    button?.removeAttribute("aria-busy");
    bar.hidden = pending.size === 0;
  };
  pending.add(finish);
  button?.setAttribute("aria-busy", "true");
  bar.hidden = false;
  return finish;
}

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr, requestConfig } }) => {
  if (target.hasAttribute("data-quiet")) return;
  const button = requestConfig.triggeringEvent?.submitter ?? (target.matches("button") ? target : null);
  xhr.addEventListener("loadend", begin(button));
});

// A download or a stopped navigation leaves the page in place and fires no event: hence the timer.
addEventListener("submit", ({ defaultPrevented, target, submitter }) => {
  if (!defaultPrevented && target.method !== "dialog") setTimeout(begin(submitter), GIVE_UP_MS);
});
window.navigation?.addEventListener("navigate", ({ destination, downloadRequest }) => {
  if (!destination.sameDocument && downloadRequest === null) setTimeout(begin(), GIVE_UP_MS);
});
addEventListener("pageshow", ({ persisted }) => persisted && pending.forEach((finish) => finish()));
