// Counts the characters, and keeps unsaved text from being lost or mistaken for the draft.
const text = document.getElementById("text");
const isUnsaved = () => text.value !== text.defaultValue || "refused" in text.form.dataset;
let submitting = false;

function refresh() {
  const length = [...text.value].length;
  document.getElementById("length").textContent = length;
  text.setAttribute("aria-invalid", length > Number(text.dataset.limit));
  document.getElementById("unsaved")?.toggleAttribute("hidden", !isUnsaved());
}

text.addEventListener("input", refresh);
text.form.addEventListener("submit", (event) => {
  if (submitting) event.preventDefault(); // a double click would conflict with itself
  submitting = true;
});
addEventListener("pageshow", () => (submitting = false));
addEventListener("beforeunload", (event) => {
  if (isUnsaved() && !submitting) event.preventDefault();
});
refresh();

// On a phone the agents are one scrolling row.
document.querySelector(".agents [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
