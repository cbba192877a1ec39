// The phone's rear camera and its torch. It is opened again after a call or a locked screen.

import { html } from "../dom.js";

/** @typedef {"" | "refused" | "none"} Trouble */

// The video is shrunk to the size that the companion asks for, which also takes out noise.
const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 }, frameRate: { ideal: 30 } };

/** @param {() => void} onChange */
export function createLens(onChange) {
  // iOS pauses a video that is not on the screen, so this one lies over the page, too faint to be seen.
  const video = html("video", { class: "awake", playsinline: true, "aria-hidden": "true" });
  video.muted = true;
  /** @type {MediaStreamTrack | undefined} */
  let track;
  let [wanted, opening] = [false, false];

  async function open() {
    wanted = true;
    if (opening || track?.readyState === "live") return void video.play().catch(() => {});
    opening = true;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      [track] = stream.getVideoTracks();
      track.onended = resume;
      document.documentElement.append(Object.assign(video, { srcObject: stream }));
      video.play().catch(() => {});
      lens.trouble = "";
      if (!wanted) track.stop();
      else if (lens.torch) lens.light(true);
    } catch (error) {
      lens.trouble = error instanceof DOMException && error.name === "NotAllowedError" ? "refused" : "none";
    }
    opening = false;
    return onChange();
  }

  const resume = () => wanted && !document.hidden && lens.trouble !== "refused" && open();

  const lens = {
    video,
    open,
    torch: false,
    /** @type {Trouble} */
    trouble: "",
    // Whether the video shows the present. During a call it is black or frozen.
    get live() {
      return !document.hidden && track?.readyState === "live" && !track.muted && !video.paused && video.readyState > 1;
    },
    get hasTorch() {
      return Boolean(/** @type {{ torch?: unknown } | undefined} */ (track?.getCapabilities?.())?.torch);
    },
    /** @param {boolean} on */
    light(on) {
      const settings = /** @type {MediaTrackConstraintSet} */ ({ torch: (lens.torch = on) });
      track?.applyConstraints({ ...WANTED, advanced: [settings] }).catch(() => ((lens.torch = false), onChange()));
      onChange();
    },
    close() {
      wanted = lens.torch = false;
      track?.stop();
    },
  };

  document.addEventListener("visibilitychange", resume);
  addEventListener("click", () => video.paused && resume(), true);
  video.onpause = resume;
  return lens;
}
