// Looks at the video, and makes frames of what is worth sending: only the tray, and little while nothing moves.

/** @import { Frame } from "./uplink.js" */
import { createMotionSensor } from "./motion.js";

// The reader needs a little longer than this to make up its mind about dice that have stopped.
const SETTLING_MS = 800;
// Between frames: while all is still in a race, outside a race, and just after dice have stopped outside one.
const [STILL_MS, IDLE_MS, IDLE_SETTLING_MS] = [480, 980, 180];
// Looks that are closer are taken for one. Between two that are further apart, nobody can say that all was quiet.
const [TOO_SOON_MS, BLINK_MS] = [25, 250];
const QUALITY = 0.75;

let skew = -Infinity;
// The date can be set back, and the other clock stands still while the phone sleeps.
function now() {
  skew = Math.max(skew, Date.now() - performance.now());
  return Math.round(performance.now() + skew);
}

// toBlob waits for the browser to be idle, which can take seconds.
/** @param {HTMLCanvasElement} canvas */
function asJpeg(canvas) {
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type: "image/jpeg" });
}

/** @param {HTMLVideoElement} video @param {number} pixels */
export function sizeOf({ videoWidth, videoHeight }, pixels) {
  const scale = Math.min(1, Math.sqrt(pixels / (videoWidth * videoHeight)));
  return { width: Math.floor(videoWidth * scale), height: Math.floor(videoHeight * scale) };
}

/** @param {HTMLVideoElement} video */
export function createFramer(video) {
  const [canvas, hasMoved] = [document.createElement("canvas"), createMotionSensor()];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  let [lookedAt, sentAt, movedAt] = [-Infinity, -Infinity, -Infinity];

  /** @param {Pick<SetUp.Received, "busy" | "area" | "pixels">} wanted @returns {Frame | undefined} */
  return function look({ busy, area, pixels }) {
    const [at, before] = [now(), lookedAt];
    if (at - before < TOO_SOON_MS) return undefined;
    lookedAt = at;
    const { width, height } = sizeOf(video, pixels);
    // As `_crop` in throw_reporter.py.
    const [left, top] = [Math.floor(area.left * width), Math.floor(area.top * height)];
    const size = { width: Math.ceil(area.right * width) - left, height: Math.ceil(area.bottom * height) - top };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    pen.drawImage(video, -left, -top, width, height);

    if (hasMoved(canvas)) movedAt = at;
    const [settling, blinked] = [at - movedAt < SETTLING_MS, at - before > BLINK_MS];
    const idleGap = settling && movedAt < at ? IDLE_SETTLING_MS : IDLE_MS;
    if (!blinked && at - sentAt < (busy ? (settling ? 0 : STILL_MS) : idleGap)) return undefined;
    const quiet = before > sentAt ? before - sentAt : 0;
    sentAt = at;
    const crop = [left, top, width, height].join();
    return { jpeg: asJpeg(canvas), headers: { "X-Taken-At": `${at}`, "X-Quiet-For": `${quiet}`, "X-Crop": crop } };
  };
}
