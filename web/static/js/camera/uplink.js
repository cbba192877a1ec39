// Sends the frames, each naming the one before it. While the Wi-Fi stalls they wait here.

import { randomId } from "../dom.js";
import { Refusal } from "../requests.js";

/** @typedef {{ jpeg: Blob, headers: Record<string, string> }} Frame */

// Ten seconds of play. The companion notices any that are dropped, and tells the table.
const MOST_WAITING = 150;
const BEHIND = 45;
// One at a time would fall behind wherever an answer takes longer than a frame. A browser has six connections.
const MOST_UNDER_WAY = 3;
// A connection that has stalled for this long recovers more slowly than a new one is made.
const PATIENCE_MS = 3000;
const [RETRY_MS, ASK_AGAIN_MS, STALLED_MS] = [200, 1500, 2000];

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} pass @param {() => void} onChange */
export function createUplink(pass, onChange) {
  // Kept for the tab, so that a reload is not taken for a second phone.
  const sender = sessionStorage.getItem("camera-sender") ?? randomId();
  sessionStorage.setItem("camera-sender", sender);
  /** @type {Frame[]} */
  let waiting = [];
  /** From the oldest that has no answer yet. @type {(Frame & { since: number, done: boolean })[]} */
  let underWay = [];
  let [last, restUntil] = ["", 0];

  const uplink = {
    /** @type {SetUp.Received | undefined} */
    answer: undefined,
    /** @type {Refusal | undefined} */
    refusal: undefined,
    get stalled() {
      return underWay.length > 0 && Date.now() - underWay[0].since > STALLED_MS;
    },
    get behind() {
      return waiting.length > BEHIND;
    },
    /** @param {Frame} frame */
    send(frame) {
      if (Date.now() < restUntil) return;
      waiting = [...waiting, frame].slice(-MOST_WAITING);
      sendMore();
    },
  };

  /** @param {Frame} frame @returns {Promise<SetUp.Received>} */
  async function post({ jpeg, headers }) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    const own = { Authorization: `Camera ${pass}`, "X-Sender": sender, ...headers };
    try {
      const response = await fetch("/api/frames", { method: "POST", body: jpeg, headers: own, signal: abort.signal });
      const answer = await response.json();
      if (!response.ok) throw new Refusal(answer, response.status);
      return answer;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Until it is taken, refused or no longer wanted. @param {Frame} frame */
  async function deliver(frame) {
    while (underWay.some((one) => one === frame)) {
      try {
        const answer = await post(frame);
        Object.assign(uplink, { answer, refusal: undefined });
        // The table has been told to key the rolls by then, and they must not count twice.
        if (answer.afresh) waiting = waiting.slice(-1);
        return onChange();
      } catch (error) {
        if (error instanceof Refusal && error.status !== 429) return giveUp(error);
        await pause(RETRY_MS);
      }
    }
    return undefined;
  }

  /** @param {Refusal} refusal */
  function giveUp(refusal) {
    Object.assign(uplink, { answer: undefined, refusal });
    [waiting, underWay, last, restUntil] = [[], [], "", Date.now() + ASK_AGAIN_MS];
    onChange();
  }

  function sendMore() {
    // One at a time until the companion has answered.
    while (waiting.length && underWay.length < (uplink.answer ? MOST_UNDER_WAY : 1)) {
      const [{ jpeg, headers }] = waiting.splice(0, 1);
      const frame = { jpeg, headers: { ...headers, "X-After": last || "0" }, since: Date.now(), done: false };
      last = headers["X-Taken-At"];
      underWay.push(frame);
      deliver(frame).then(() => {
        frame.done = true;
        while (underWay[0]?.done) underWay.shift();
        sendMore();
      });
    }
  }

  return uplink;
}
