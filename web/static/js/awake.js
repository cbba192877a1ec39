// Keeps the screen on as far as the browser allows. Plain HTTP has no wake lock, so a tiny video plays instead.

import { html } from "./dom.js";

// awake.mp4 is 20 s of black, with a silent sound track. WebKit keeps the screen on only for a video that has sound,
// is not muted, is on the page and does not loop, so this one is wound back by hand.
const WIND_BACK_AT = 10;

/** Who wants it. @type {Set<string>} */
const reasons = new Set();
let wanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | undefined} */
let video;

function playVideo() {
  const ontimeupdate = () => video && video.currentTime > WIND_BACK_AT && (video.currentTime = 0);
  const properties = { class: "awake", src: "/static/awake.mp4", playsinline: true, "aria-hidden": "true" };
  video ??= html("video", { ...properties, ontimeupdate, onended: () => wanted && playVideo() });
  if (!video.isConnected) document.documentElement.append(video);
  video.play().catch(() => {});
}

// The first call must be inside a tap.
/** @param {boolean} on */
export function stayAwake(on, reason = "page") {
  reasons[on ? "add" : "delete"](reason);
  wanted = reasons.size > 0;
  follow();
}

function follow() {
  lock?.release();
  lock = null;
  if (!wanted) video?.remove();
  else if (navigator.wakeLock) navigator.wakeLock.request("screen").then((held) => (lock = held), playVideo);
  else playVideo();
}

document.addEventListener("visibilitychange", () => !document.hidden && wanted && follow());
// A call or the lock screen can pause the video, and only a tap may start it again.
addEventListener("click", () => wanted && video?.paused && playVideo(), true);
