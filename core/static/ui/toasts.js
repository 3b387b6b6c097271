const VISIBLE_MS = 7000;
const tray = document.getElementById("toasts");
const expire = (element) => setTimeout(() => element.remove(), VISIBLE_MS);

export function toast(text, level = "error") {
  const element = document.createElement("p");
  element.className = `toast toast--${level}`;
  element.textContent = text;
  tray.replaceChildren(element);
  expire(element);
}

[...tray.children].forEach(expire);
