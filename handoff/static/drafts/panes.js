document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-toggles-details]")) {
    document.getElementById("details").classList.toggle("details--open");
  }
});
