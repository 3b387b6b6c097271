// The handoff card's buttons: copy a value, and open the correction of a field.
const NOTICE_MS = 2000;
let noticeTimer;

async function copy(value) {
  const notice = document.getElementById("copied");
  let copied = true;
  try {
    await navigator.clipboard.writeText(value.textContent);
  } catch {
    // Browsers keep the clipboard API from pages served over plain HTTP.
    getSelection().selectAllChildren(value);
    copied = document.execCommand("copy");
  }
  notice.textContent = copied ? notice.dataset.done : notice.dataset.failed;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

function openCorrection({ corrects, label, value }) {
  const dialog = document.getElementById("correction");
  const fields = dialog.querySelector("form").elements;
  dialog.querySelector("label").textContent = label;
  dialog.querySelector("[data-error]").hidden = true;
  fields.key.value = corrects;
  fields.last_seen_value.value = value;
  fields.value.value = value.replaceAll("\n", " ");
  dialog.showModal();
  fields.value.select();
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copies]");
  if (copier) copy(copier.closest(".entry").querySelector(".entry__value"));
  const corrector = target.closest("[data-corrects]");
  if (corrector) openCorrection(corrector.dataset);
});

// Following a link to the current address loads nothing, and would leave the card over the thread.
document.addEventListener("click", ({ target }) => {
  if (target.closest("a.entry__tool")?.href === location.href) location.reload();
});
