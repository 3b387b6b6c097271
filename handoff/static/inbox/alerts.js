// A sound and a desktop notification for new work, if this browser's user asked for them.
const menu = document.getElementById("alerts");
const sound = document.getElementById("alert-sound");
const desktop = document.getElementById("alert-desktop");
const wanted = (box) => localStorage.getItem(box.id) === "true";
const allowed = () => window.Notification?.permission === "granted";
const work = () => document.getElementById("rail-inbox").dataset;
let audio;

async function chime() {
  audio ??= new AudioContext();
  const asked = Date.now();
  await audio.resume(); // waits for a click or a key if the browser forbids autoplay
  if (Date.now() - asked > 2000) return;
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

// It names no customer: notifications show on locked screens.
function notify(count) {
  const options = { body: `${menu.dataset.body}: ${count}`, tag: "work", renotify: true };
  new Notification(menu.dataset.title, options).onclick = () => window.focus();
}

menu.addEventListener("beforetoggle", () => {
  sound.checked = wanted(sound);
  desktop.checked = wanted(desktop) && allowed();
});
sound.addEventListener("change", () => {
  localStorage.setItem(sound.id, sound.checked);
  if (sound.checked) chime();
});
desktop.addEventListener("change", async () => {
  const refused = desktop.checked && (await window.Notification?.requestPermission()) !== "granted";
  if (refused) desktop.checked = false;
  document.getElementById("alert-blocked").hidden = !refused;
  localStorage.setItem(desktop.id, desktop.checked);
});

let seen = { ...work() };
document.getElementById("rail-work").addEventListener("patch:after", () => {
  const { count, newest } = work();
  const isNew = Number(count) > Number(seen.count) || Number(newest) > Number(seen.newest);
  seen = { count, newest };
  const news = `${count}:${newest}`;
  if (!isNew || localStorage.getItem("alerted") === news) return; // another tab has said it
  localStorage.setItem("alerted", news);
  if (wanted(sound)) chime();
  if (wanted(desktop) && allowed() && !document.hasFocus()) notify(count);
});
