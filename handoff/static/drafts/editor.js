// A draft's editor, in the inbox and in the admin: counts, saves while one types, sends once.
import { isTyping } from "../ui/keys.js"; // which also swallows a held Ctrl+Enter

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const byId = (id) => document.getElementById(id);
const [form, text, thread] = ["editor", "text", "thread"].map(byId);
let saved = text.value;
let timer, saving, leaving;

function body() {
  // The inbox's poll renews the token after a new login.
  const token = byId("csrf")?.dataset.token ?? form.elements.csrfmiddlewaretoken.value;
  form.elements.csrfmiddlewaretoken.value = token;
  return new URLSearchParams({ csrfmiddlewaretoken: token, text: text.value });
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

// One request at a time, so that an older text never lands on a newer one.
async function save() {
  if (leaving) return;
  if (saving) return saveIn(PAUSE_MS);
  saving = true;
  const value = text.value;
  try {
    const request = { method: "POST", body: body(), redirect: "error", signal: AbortSignal.timeout(15000) };
    const response = await fetch(text.dataset.savesTo, request);
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    saved = value;
    byId("save-failed").hidden = true;
    if (value === text.value) htmx.swap(form, html, { swapStyle: "none" }, { contextElement: form });
  } catch {
    byId("save-failed").hidden = false;
    saveIn(RETRY_MS);
  } finally {
    saving = false;
  }
}

// A quick count. The server's, which knows how the text is converted, follows with the save.
function changed() {
  const length = [...text.value.trim()].length;
  byId("count").textContent = `${length}/${text.dataset.limit}`;
  byId("count").classList.toggle("editor__over", length > Number(text.dataset.limit));
  byId("saved").replaceChildren();
  byId("refusal")?.remove();
  form.classList.add("editor--typed");
  saveIn(PAUSE_MS);
}
text.addEventListener("input", changed);

text.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && !byId("settled")) form.requestSubmit(byId("send"));
});
// Sending opens the next buyer's draft, with this button under the second half of a double click.
byId("send").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

// Taking the bot's newer suggestion or a colleague's text, or turning the suggestion down.
form.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-offer], [data-accepts]");
  if (!choice) return;
  const notice = choice.closest(".notice");
  if (choice.hasAttribute("data-accepts")) text.value = notice.querySelector("blockquote").textContent;
  if (choice.dataset.offer) byId("live").elements.seen.value = choice.dataset.offer;
  notice.remove();
  changed();
  text.focus();
});

form.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (leaving || (question && !confirm(question))) return event.preventDefault();
  body();
  leaving = true;
  setTimeout(() => (leaving = false), RETRY_MS); // in case the page never leaves
});

addEventListener("pagehide", () => {
  if (!leaving && text.value !== saved) navigator.sendBeacon(text.dataset.savesTo, body());
});

// Follow new messages, unless the reader has scrolled up.
let following = true;
const follow = () => following && (thread.scrollTop = thread.scrollHeight);
thread.addEventListener("patch:before", () => {
  following = thread.scrollHeight - thread.scrollTop - thread.clientHeight < 40;
});
thread.addEventListener("patch:after", follow);
new ResizeObserver(follow).observe(thread);

if (matchMedia("(pointer: fine)").matches && !isTyping()) {
  text.focus({ preventScroll: true });
  text.setSelectionRange(text.value.length, text.value.length);
}
