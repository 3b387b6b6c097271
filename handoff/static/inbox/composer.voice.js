// A voice note: record, listen, then send or discard. It lives only in this conversation's page.
import { toast } from "../ui/toasts.js";
import { newKey } from "./composer.box.js";
import { canReply, warn } from "./composer.files.js";

const form = document.getElementById("composer");
const panel = document.getElementById("voice");
const [start, stop, send, discard] = ["record", "voice-stop", "voice-send", "voice-discard"].map((id) => document.getElementById(id));
const player = panel.querySelector("audio");
const timer = panel.querySelector("[role=timer]");
const notice = document.getElementById("second-look");
const words = panel.dataset;
let isAsking = false;
let recorder = null;
let note = null;

function show(state) {
  panel.hidden = !state;
  if (state) form.dataset.voice = state;
  else delete form.dataset.voice;
}

async function microphone() {
  if (!navigator.mediaDevices || !window.MediaRecorder) return void warn(words.unsupported);
  isAsking = true;
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch ({ name }) {
    warn(name === "NotAllowedError" ? words.refused : words.missing);
  } finally {
    isAsking = false;
  }
}

async function record() {
  if (isAsking || recorder || note) return;
  if (!canReply()) return toast(words.noReply);
  if (!document.getElementById("upload").hidden) return warn(words.hasFile);
  const stream = await microphone();
  if (!stream) return;
  const release = () => stream.getTracks().forEach((track) => track.stop());
  if (form.hidden) return release(); // they went to a note while the browser asked

  const lastSeen = document.getElementById("last-seen").value;
  const began = Date.now();
  const clock = setInterval(() => tick(began), 250);
  recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64_000 });
  // Also when the microphone is unplugged: what was said so far is kept.
  recorder.ondataavailable = ({ data }) => keep({ file: data, key: newKey(), lastSeen });
  recorder.onstop = () => {
    clearInterval(clock);
    release();
    recorder = null;
  };
  recorder.start();
  tick(began);
  notice.hidden = true;
  show("recording");
  stop.focus();
}

function tick(began) {
  const seconds = Math.floor((Date.now() - began) / 1000);
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (seconds < words.minutes * 60) return;
  recorder.stop();
  warn(words.atLimit);
}

// The focus goes to the player, so that a second Enter or click sends nothing unheard.
function keep(recorded) {
  const hadFocus = panel.contains(document.activeElement);
  note = recorded;
  player.src = URL.createObjectURL(note.file);
  show("recorded");
  if (hadFocus) player.focus();
}

function drop() {
  if (recorder) recorder.ondataavailable = null;
  recorder?.stop();
  note = null;
  URL.revokeObjectURL(player.src);
  player.removeAttribute("src");
  player.load();
  notice.hidden = true;
  show(null);
  form.elements.text.focus();
}

start.addEventListener("click", record);
stop.addEventListener("click", () => recorder?.stop());
discard.addEventListener("click", drop);
// Each button takes another's place, under the second half of a double click.
panel.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
// The microphone is never on out of sight.
document.querySelector('[data-mode="note-form"]').addEventListener("click", () => recorder?.stop());
addEventListener("pagehide", () => recorder?.stop());
addEventListener("beforeunload", (event) => (recorder || note) && event.preventDefault());

send.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  formData.set("file", note.file);
  formData.set("idempotency_key", note.key);
  formData.set("last_seen_message_id", note.lastSeen);
});
send.addEventListener("htmx:beforeSend", () => (discard.disabled = true));
send.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  discard.disabled = false;
  if (xhr.status === 200) {
    const { text, last_message_id: warnedOf } = JSON.parse(xhr.responseText);
    note.lastSeen = warnedOf;
    warn(text);
    document.dispatchEvent(new Event("composer:unread"));
  } else if (xhr.status === 204) {
    drop();
    if (xhr.getResponseHeader("X-Already-Sent")) toast(form.dataset.alreadySent, "warning");
    form.dispatchEvent(new Event("composer:sent", { bubbles: true }));
  }
});
