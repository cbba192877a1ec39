// Makes a photo small enough to send. That also turns it upright, and drops where and when it was taken.

import { html } from "../../../dom.js";
import { _ } from "../../../words.js";

const MOST_PIXELS = 65e6; // phones that say 64 megapixels give a little more
const MOST_FILE_BYTES = 100e6;
const LONGEST_SIDE = 2048;
const MOST_BYTES = 2e6; // as in runtime/photo_drafts.py
const QUALITIES = [0.88, 0.7, 0.4, 0.1];

/** An image knows its size before it is decoded, and follows its EXIF orientation in every browser. @param {Blob} file */
async function loaded(file) {
  const image = html("img", { src: URL.createObjectURL(file) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return image;
  } catch {
    URL.revokeObjectURL(image.src);
    throw new Error(_("That file is not a photo that this phone can open."));
  }
}

/** Resolves to a JPEG in base64, which the tab can keep. Rejects with a sentence for the user. @param {Blob} file */
export async function shrunk(file) {
  const tooLarge = new Error(_("That photo is too large. Use one of at most 64 megapixels."));
  if (file.size > MOST_FILE_BYTES) throw tooLarge;
  const image = await loaded(file);
  try {
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > MOST_PIXELS) throw tooLarge;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    const canvas = html("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    for (const quality of QUALITIES) {
      const [, jpeg] = canvas.toDataURL("image/jpeg", quality).split(",");
      if (jpeg.length * 0.75 <= MOST_BYTES) return jpeg;
    }
    throw tooLarge;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @param {string} jpeg In base64. */
export function asBlob(jpeg) {
  const text = atob(jpeg);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type: "image/jpeg" });
}
