// The list keeps its length and scroll from one conversation to the next, and counts in the title.
const rows = document.getElementById("rows");
const { view, rows: size } = document.getElementById("live").elements;
const key = `list:${view.value}`;
const title = document.title;

const saved = JSON.parse(sessionStorage.getItem(key)) ?? { size: size.value, top: 0 };
rows.scrollTop = saved.top;
if (saved.size !== size.value) {
  size.value = saved.size;
  rows.addEventListener("patch:after", () => (rows.scrollTop = saved.top), { once: true });
}
rows.addEventListener("click", () => {
  sessionStorage.setItem(key, JSON.stringify({ size: size.value, top: rows.scrollTop }));
});

function countInTitle() {
  const { count } = document.getElementById("rail-inbox").dataset;
  document.title = count === "0" ? title : `(${count}) ${title}`;
}
document.getElementById("rail-work").addEventListener("patch:after", countInTitle);
countInTitle();
