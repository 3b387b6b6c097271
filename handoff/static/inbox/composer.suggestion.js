// The model's suggestion goes into an empty box. Beside typed text, it waits to be inserted.
import { insert, selectVariable } from "./composer.box.js";

const box = document.getElementById("composer").elements.text;
const button = document.getElementById("suggest");
const offer = document.getElementById("offer");
const offered = offer.querySelector(".prose");

function use(text) {
  offer.hidden = true;
  insert(box, box.value.trim() ? `\n${text}` : text, box.value.length, box.value.length);
  selectVariable(box);
}

button.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  const { text, warning } = JSON.parse(detail.xhr.responseText);
  // Taking the focus from another field would turn its next Enter into a send.
  const elsewhere = box.form.hidden || document.activeElement.matches("input, textarea") && document.activeElement !== box;
  if (!box.value && !elsewhere) use(text);
  else {
    offered.textContent = text;
    offer.hidden = false;
  }
  if (warning) box.form.dispatchEvent(new CustomEvent("composer:warn", { detail: warning }));
});

// A tooltip alone would not reach a phone.
button.addEventListener("click", () => {
  if (button.ariaDisabled !== "true") return;
  box.form.dispatchEvent(new CustomEvent("composer:warn", { detail: button.title }));
});

document.getElementById("offer-use").addEventListener("click", () => use(offered.textContent));
document.getElementById("offer-drop").addEventListener("click", () => {
  offer.hidden = true;
  box.focus();
});
