// Light, dark or the system's. A blocking script in <head>, so the first paint is already right.
// The key and its JSON values are those of the admin's theme switch, so one choice serves both.
{
  const KEY = "adminTheme";

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem(KEY)) ?? "auto";
    } catch {
      return "auto";
    }
  };

  const show = (theme) => {
    document.documentElement.dataset.theme = theme;
    for (const choice of document.getElementsByName("theme")) choice.checked = choice.value === theme;
  };

  show(stored());
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, () => show(stored()));

  addEventListener("change", ({ target }) => {
    if (target.name !== "theme") return;
    show(target.value);
    localStorage.setItem(KEY, JSON.stringify(target.value));
  });
}
