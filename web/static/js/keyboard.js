// The numpad's keys on the host's page, so that a laptop's keyboard is a button box too.

/** @import { Table } from "./types.js" */
import { notify } from "./notices.js";
import { _ } from "./words.js";

// Milliseconds, as on the companion's own keys.
const SECOND_DIGIT_MS = 2000;
const BOUNCE_MS = 30;
const DOUBLE_PRESS_MS = 250;
const [CONFIRM_AFTER_MS, CONFIRM_WITHIN_MS] = [1000, 8000];
const WORDS_MS = 3000;
/** @type {Record<string, string>} */
const MEANINGS = { "/": "10", "*": "11", "-": "12", 0: "a", "+": "b", Enter: "next", Backspace: "undo" };
/** @type {Record<string, string>} */
const SIGNS = { Divide: "/", Multiply: "*", Subtract: "-", Add: "+", Decimal: ".", Comma: ".", Enter: "Enter" };

// By place on a numpad, so that NumLock does not matter, and elsewhere by what the key types.
/** @param {KeyboardEvent} event */
function capOf({ code, key }) {
  const onPad = /^Numpad(.+)/.exec(code)?.[1];
  return onPad ? (SIGNS[onPad] ?? onPad) : key;
}

/** @param {Table} table */
export function listenToKeyboard(table) {
  let [oneAt, askedAt, letterAt] = [-Infinity, -Infinity, -Infinity];
  let last = { key: "", at: -Infinity };
  /** @type {Map<string, number>} */
  const releasedAt = new Map();
  // Whoever has reached a button with Tab means Enter to press it.
  let tabbing = true;

  /** @param {string} question */
  function asked(question) {
    askedAt = performance.now();
    notify(question);
  }

  /** @param {string} key @param {number} at */
  function press(key, at) {
    if (key === last.key && at - last.at < DOUBLE_PRESS_MS) return;
    const confirmed = key === last.key && at - askedAt >= CONFIRM_AFTER_MS && at - askedAt <= CONFIRM_WITHIN_MS;
    [last, askedAt] = [{ key, at }, -Infinity];
    const words = { next: _("Next"), undo: _("Undo"), a: "0", b: "+" }[key] ?? key;
    if (key === "undo") return table.send({ type: "undo" }, { words });
    const named = /** @type {Table.Sent.Press["key"]} */ (key);
    table.send({ type: "press", key: named, ...(confirmed && { overrule: true }) }, { words, asked });
  }

  /** @param {KeyboardEvent} event */
  function isForThePage(event) {
    const { target, code, ctrlKey, altKey, metaKey } = event;
    if (ctrlKey || altKey || metaKey || !table.state || table.state.rerun || !(target instanceof Element)) return true;
    // A sheet that nobody asked for never stands in the way of a roll.
    const sheets = /^[\p{L}\d/*-]$/u.test(capOf(event)) ? "dialog[open]:not(.unasked)" : "dialog[open]";
    if (document.querySelector(sheets) || target.closest("input, select, textarea")) return true;
    return code === "Enter" && tabbing && Boolean(target.closest("button, a, summary"));
  }

  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keyup", ({ code, timeStamp }) => releasedAt.set(code, timeStamp));
  addEventListener("keydown", (event) => {
    const [cap, at] = [capOf(event), event.timeStamp];
    if (cap === "Tab") tabbing = true;
    if (isForThePage(event)) return;
    if (/^\p{L}$/u.test(cap)) letterAt = at;
    if (!(/^[\d.]$/.test(cap) || Object.hasOwn(MEANINGS, cap))) return;
    event.preventDefault();
    if (event.repeat || at - (releasedAt.get(event.code) ?? -Infinity) < BOUNCE_MS) return;
    const afterOne = at - oneAt <= SECOND_DIGIT_MS;
    [oneAt, tabbing] = [-Infinity, false];
    if (at - letterAt < WORDS_MS) notify(_("That key came among letters, and does not count."));
    else if (afterOne && /^[012]$/.test(cap)) press(`1${cap}`, at);
    else if (cap === "1") oneAt = at;
    else if (cap === ".") /** @type {HTMLElement | null} */ (document.querySelector("header .menu"))?.click();
    else if (!afterOne || cap !== "Backspace") press(MEANINGS[cap] ?? cap, at);
  });
}
