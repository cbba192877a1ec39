// The numpad's keys on the host's page, so that a laptop's keyboard is a button box too.

/** @import { Table } from "./types.js" */
import { randomId } from "./dom.js";
import { notify } from "./notices.js";
import { explain, request } from "./requests.js";

const SECOND_DIGIT_MS = 2000;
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
  const sender = randomId();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let oneAt = -Infinity;
  // Whoever has reached a button with Tab means Enter to press it.
  let tabbing = true;

  /** @param {string} key */
  function press(key) {
    /** @type {() => Promise<{ text?: string }>} */
    const send = () => request("/page/key", { id: randomId(), sender, key });
    queue = queue.then(send).then(
      ({ text }) => text && notify(text),
      (error) => notify(explain(error)),
    );
  }

  /** @param {KeyboardEvent} event */
  function isForThePage({ target, code, ctrlKey, altKey, metaKey }) {
    if (ctrlKey || altKey || metaKey || !table.state || table.state.rerun || !(target instanceof Element)) return true;
    if (document.querySelector("dialog[open]") || target.closest("input, select, textarea")) return true;
    return code === "Enter" && tabbing && Boolean(target.closest("button, a, summary"));
  }

  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    const cap = capOf(event);
    if (cap === "Tab") tabbing = true;
    if (isForThePage(event) || !(/^[\d.]$/.test(cap) || Object.hasOwn(MEANINGS, cap))) return;
    event.preventDefault();
    if (event.repeat) return;
    const afterOne = event.timeStamp - oneAt <= SECOND_DIGIT_MS;
    [oneAt, tabbing] = [-Infinity, false];
    if (afterOne && /^[012]$/.test(cap)) press(`1${cap}`);
    else if (cap === "1") oneAt = event.timeStamp;
    else if (cap === ".") /** @type {HTMLElement | null} */ (document.querySelector("header .menu"))?.click();
    else if (!afterOne || cap !== "Backspace") press(MEANINGS[cap] ?? cap);
  });
}
