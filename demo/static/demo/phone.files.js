// Photos and voice notes. Each ends as a Blob, which the hidden form posts.
import { drawSample } from "./phone.sample.js";

const form = document.getElementById("phone-files");
const field = document.getElementById("phone-composer").elements.text;
const picker = document.getElementById("phone-picker");
const strip = document.getElementById("phone-recording");
const menu = document.getElementById("phone-menu");
const LONGEST_SIDE = 1600;
const LONGEST_RECORDING_MS = 60_000;
const onClick = (id, act) => document.getElementById(id).addEventListener("click", act);

function send(file, text = "") {
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.formData.set("file", file);
    detail.formData.set("text", text);
  }, { once: true });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && field.value === text) field.value = "";
  }, { once: true });
  htmx.trigger(form, "send");
}

// As a phone does: scaled down, as JPEG, with what was typed as its caption.
async function sendPhoto(image) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  send(await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 }), field.value);
}

async function record() {
  const stream = await navigator.mediaDevices?.getUserMedia({ audio: true }).catch(() => null);
  document.getElementById("phone-no-microphone").hidden = Boolean(stream);
  if (!stream) return menu.showPopover();
  const mimeType = ["audio/ogg;codecs=opus", "audio/webm;codecs=opus"].find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(stream, { mimeType });
  const limit = setTimeout(() => recorder.stop(), LONGEST_RECORDING_MS);
  recorder.ondataavailable = ({ data }) => send(data);
  recorder.onstop = () => {
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
    strip.hidden = true;
  };
  document.getElementById("phone-stop").onclick = () => recorder.stop();
  document.getElementById("phone-discard").onclick = () => {
    recorder.ondataavailable = null;
    recorder.stop();
  };
  recorder.start();
  strip.hidden = false;
  document.getElementById("phone-stop").focus();
}

menu.addEventListener("click", ({ target }) => target.closest("button") && menu.hidePopover(), true);
onClick("phone-pick", () => picker.click());
onClick("phone-sample-photo", () => sendPhoto(drawSample()));
onClick("phone-record", record);
onClick("phone-sample-voice", async () => send(await (await fetch(form.dataset.voice)).blob()));
picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  // What the browser cannot read goes as it is, for the server to explain.
  if (file) createImageBitmap(file).then(sendPhoto, () => send(file));
});
