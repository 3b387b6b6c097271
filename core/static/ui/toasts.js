// One short message at a time. It leaves by itself, unless the pointer rests on it, or on a click.
const VISIBLE_MS = { error: 9000, other: 5000 };
const tray = document.getElementById("toasts");

function expire(element) {
  const delay = element.matches(".toast--error, .toast--warning") ? VISIBLE_MS.error : VISIBLE_MS.other;
  setTimeout(() => (element.matches(":hover") ? expire(element) : element.remove()), delay);
}

export function toast(text, level = "error") {
  const element = document.createElement("p");
  element.className = `toast toast--${level}`;
  element.textContent = text;
  tray.replaceChildren(element);
  expire(element);
}

tray.addEventListener("click", ({ target }) => target.closest(".toast")?.remove());
[...tray.children].forEach(expire);
