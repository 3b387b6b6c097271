// What every htmx request shares: the CSRF token going out, and failures put into words.
import { toast } from "./toasts.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.getElementById("csrf").dataset.token;
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, successful } }) => {
  if (successful || target.hasAttribute("data-quiet")) return;
  // A refusal comes as plain text. Anything else is an error page, or no answer at all.
  const explained = xhr.status < 500 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const text = explained ? xhr.responseText : document.getElementById("toasts").dataset.failure;
  const slot = target.closest("dialog")?.querySelector("[data-error]");
  if (!slot) return toast(text);
  slot.textContent = text;
  slot.hidden = false;
});
