// What every htmx request shares: the CSRF token going out, and failures put into words.
import { toast } from "./toasts.js";

function failure(status) {
  const words = document.getElementById("toasts").dataset;
  if (status === 401 || status === 403) return words.forbidden;
  return status === 500 ? words.broken : words.failure;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.getElementById("csrf").dataset.token;
});

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, successful } }) => {
  if (successful || target.hasAttribute("data-quiet")) return;
  // A refusal comes as plain text. Anything else is an error page, or no answer at all.
  const refused = xhr.status < 500 || xhr.status === 507; // the disk is full
  const explained = refused && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const text = explained ? xhr.responseText : failure(xhr.status);
  const slot = target.closest("dialog")?.querySelector("[data-error]");
  if (!slot) return toast(text);
  slot.textContent = text;
  slot.hidden = false;
});
