// Says that this page is on someone's screen, and shows who else has the conversation on theirs.
const EVERY_MS = 5000;
const onlookers = document.getElementById("onlookers");

const look = () => document.hidden || htmx.trigger(onlookers, "look");

function lookAway() {
  const csrfmiddlewaretoken = document.getElementById("csrf").dataset.token;
  navigator.sendBeacon(onlookers.getAttribute("hx-post"), new URLSearchParams({ away: 1, csrfmiddlewaretoken }));
}

// Leaving the page hides it too.
document.addEventListener("visibilitychange", () => (document.hidden ? lookAway() : look()));
addEventListener("load", look);
setInterval(look, EVERY_MS);
