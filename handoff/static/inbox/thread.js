// The thread follows new messages while the reader is at its end, and otherwise stays still.
const NEAR_END_PX = 60;
const thread = document.getElementById("thread");
const jump = document.getElementById("jump");
const lastMessage = () => document.getElementById("last-seen").value;
const atEnd = () => thread.scrollHeight - thread.scrollTop - thread.clientHeight < NEAR_END_PX;
const toEnd = () => (thread.scrollTop = thread.scrollHeight);
let following = true;
let place;

thread.addEventListener("scroll", () => {
  following = atEnd();
  if (following) jump.hidden = true;
});

thread.addEventListener("patch:before", () => {
  const anchor = [...thread.querySelectorAll(".message")].find((m) => m.offsetTop >= thread.scrollTop);
  place = { id: anchor?.id, top: anchor?.offsetTop, scroll: thread.scrollTop, last: lastMessage() };
});

thread.addEventListener("patch:after", () => {
  if (following) return toEnd();
  const anchor = document.getElementById(place.id);
  if (anchor) thread.scrollTop = place.scroll + anchor.offsetTop - place.top;
  if (lastMessage() !== place.last) jump.hidden = false;
});

new ResizeObserver(() => following && toEnd()).observe(thread);
jump.addEventListener("click", toEnd);
document.addEventListener("composer:sent", toEnd);
document.addEventListener("composer:unread", toEnd);

// A link to one message or note opens the thread there, and the style sheet marks it.
function showLinked() {
  const linked = /^#(message|note)-\d+$/.test(location.hash) && thread.querySelector(location.hash);
  if (!linked) return false;
  document.getElementById("details").classList.remove("details--open");
  linked.scrollIntoView({ block: "center" });
  following = atEnd();
  return true;
}
addEventListener("hashchange", showLinked);
if (!showLinked()) toEnd();

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-toggles-details]")) {
    document.getElementById("details").classList.toggle("details--open");
  }
});
