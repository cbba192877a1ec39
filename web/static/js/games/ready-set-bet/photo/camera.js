// Opens the phone's own camera app, which needs no HTTPS, and notes what the page was doing in case it is reloaded.

/** @import { Errand } from "../types.js" */
import { html } from "../../../dom.js";

const NOTED = "photo";
const picker = html("input", { type: "file", accept: "image/*", hidden: true });

/** @param {Errand | null} errand */
export function note(errand) {
  try {
    sessionStorage.setItem(NOTED, JSON.stringify(errand));
  } catch {
    sessionStorage.setItem(NOTED, JSON.stringify({ ...errand, jpeg: undefined }));
  }
}

/** @returns {Errand | null} */
export const noted = () => JSON.parse(sessionStorage.getItem(NOTED) ?? "null");

// Older browsers do not say that the camera was left without a photo, but the next touch does.
function forgetCamera() {
  const errand = noted();
  if (errand?.atCamera) note(errand.draft || errand.jpeg ? { ...errand, atCamera: false } : null);
}
addEventListener("pointerdown", forgetCamera, true);
picker.addEventListener("cancel", forgetCamera);

/** Only from within a tap. @param {Errand} errand @param {(file: File) => unknown} use @param {boolean} [fromGallery] */
export function takePhoto(errand, use, fromGallery) {
  if (fromGallery) picker.removeAttribute("capture");
  else picker.setAttribute("capture", "environment");
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && use(picker.files[0]);
  note({ ...errand, atCamera: true });
  // Outside the body, which may be built anew while the camera app is open.
  document.head.append(picker);
  picker.click();
}
