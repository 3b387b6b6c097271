// One file, by button, paste or drop. While it is attached, the reply's text is its caption.
import { toast } from "../ui/toasts.js";

const form = document.getElementById("composer");
const box = form.elements.text;
const chip = document.getElementById("upload");
const picker = document.getElementById("upload-picker");
const dropTarget = document.getElementById("upload-target");
const remove = document.getElementById("upload-remove");
const count = document.getElementById("upload-count");
const canvas = chip.querySelector("canvas");
const progress = chip.querySelector("progress");
const rules = chip.dataset;
const placeholder = box.placeholder;
const TIMEOUT_MS = 10 * 60 * 1000;
let attached = null;
let travelling = null;

export const canReply = () => !form.hidden && !document.querySelector("#gate .gate");
export const warn = (detail) => form.dispatchEvent(new CustomEvent("composer:warn", { detail }));

function sizeOf({ size }) {
  const [unit, value] = size < 2 ** 20 ? ["kilobyte", Math.ceil(size / 2 ** 10)] : ["megabyte", size / 2 ** 20];
  return value.toLocaleString(document.documentElement.lang, { style: "unit", unit, maximumFractionDigits: 1 });
}

// Drawn on a canvas, since the page's policy allows no blob: or data: image.
async function preview(file) {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image || attached?.file !== file) return;
  const side = Math.min(image.width, image.height);
  canvas.getContext("2d").reset();
  canvas.getContext("2d").drawImage(image, (image.width - side) / 2, (image.height - side) / 2, side, side, 0, 0, canvas.width, canvas.height);
  canvas.hidden = false;
  image.close();
}

function countCaption() {
  const length = [...box.value].length;
  count.textContent = length > rules.maxCaption * 0.8 ? `${length}/${rules.maxCaption}` : "";
  count.classList.toggle("upload__count--over", length > rules.maxCaption);
}

function hold(file) {
  attached = file && { file, key: crypto.getRandomValues(new Uint32Array(1))[0] };
  chip.hidden = box.required = !file;
  canvas.hidden = true;
  box.placeholder = file ? rules.placeholder : placeholder;
  form.dispatchEvent(new Event("composer:file"));
  if (!file) return form.removeAttribute("hx-encoding");
  form.setAttribute("hx-encoding", "multipart/form-data");
  document.getElementById("upload-name").textContent = file.name;
  document.getElementById("upload-size").textContent = sizeOf(file);
  countCaption();
  if (file.type.startsWith("image/")) preview(file);
}

function attach([file, ...others]) {
  if (!file) return;
  if (!canReply()) return toast(rules.noReply);
  box.focus();
  if (others.length || travelling || form.dataset.voice) return warn(rules.several);
  if (!file.size) return warn(rules.empty);
  if (file.size > rules.maxBytes) return warn(rules.tooLarge);
  document.getElementById("second-look").hidden = true;
  hold(file);
}

function listenForFiles() {
  document.getElementById("attach").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    attach(picker.files);
    picker.value = "";
  });

  form.parentElement.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Cells copied from a spreadsheet come with a picture of themselves: the text is what is meant.
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(files);
  });

  // Anywhere on the page: a drop that missed would make the browser leave for the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    dropTarget.hidden = !canReply();
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || (dropTarget.hidden = true));
  document.addEventListener("drop", (event) => {
    dropTarget.hidden = true;
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    attach(event.dataTransfer.files);
  });
}

// After `setUpBox`, whose idempotency key stands for the text alone.
export function setUpFiles() {
  listenForFiles();
  box.addEventListener("input", countCaption);
  remove.addEventListener("click", () => {
    hold(null);
    travelling?.abort();
    box.focus();
  });
  // Unlike the text, a file cannot be kept for the operator's return.
  addEventListener("beforeunload", (event) => attached && event.preventDefault());

  form.addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (target !== form || !attached) return;
    Object.assign(detail, { path: rules.url, timeout: TIMEOUT_MS });
    detail.parameters.idempotency_key += `-${attached.key}`;
    detail.formData.set("file", attached.file);
  });

  form.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
    if (target !== form || !attached) return;
    travelling = xhr;
    progress.value = 0;
    progress.hidden = false;
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      progress.value = loaded / total;
      remove.disabled = loaded === total; // the server has it all, and may already have sent it
    });
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    if (event.detail.xhr !== travelling) return;
    if (!attached) event.stopPropagation(); // removed on the way, which is no failure
    if (travelling.status === 204) hold(null);
    travelling = null;
    progress.hidden = true;
    remove.disabled = false;
  });
}
