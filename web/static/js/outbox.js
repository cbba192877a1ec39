// Sends commands one at a time, in order, and keeps each until it is saved or somebody has dealt with it.

/** @import { Command, State, Table } from "./types.js" */
import { ask } from "./dialog.js";
import { randomId } from "./dom.js";
import { showRefusal } from "./field-errors.js";
import { redraw } from "./redraw.js";
import { Refusal, request } from "./requests.js";
import { lastWords, markActed } from "./taps.js";
import { _ } from "./words.js";

/**
 * @typedef {object} Item A command on its way.
 * @property {Command & { id: string, seen: number, given_at: number, overrule?: boolean }} body
 * @property {string} same What a second tap on its control would have in common with it.
 * @property {string} words
 * @property {number} since
 * @property {boolean} failed
 * @property {boolean} [late] An attempt has had no answer.
 * @property {boolean} [final] It has failed for a `reason` that sending it again would not mend.
 * @property {string} [reason]
 */

const RETRY_MS = 300;
// Counted from the latest command, so that none of a run overtakes another.
const GIVE_UP_MS = 10000;
// These mean something when given twice. Any other is a finger that did not wait for the answer.
const REPEATABLE = ["roll", "undo", "redo", "press"];
/** @param {Command} command */
const isThrow = (command) => command.type === "roll" || (command.type === "press" && /\d/.test(command.key));

// Kept for the tab, so that a reload forgets neither who this is nor what was not saved.
/** @type {<T>(name: string) => T | null} */
const stored = (name) => JSON.parse(sessionStorage.getItem(name) ?? "null");
/** @param {string} name @param {unknown} value */
const store = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));

/** @type {(item: Item) => Promise<{ saved: boolean }>} */
const isSaved = ({ body }) => request(`/page/saved/${body.id}`);

/** @param {{ shown: () => State, onAnswer: (state: State, command: Command) => void }} table */
export function createOutbox({ shown, onAnswer }) {
  /** @type {string} */
  const sender = stored("sender") ?? randomId();
  store("sender", sender);
  let items = /** @type {Item[]} */ (stored("outbox") ?? []).map((item) => ({ ...item, failed: true }));
  /** @type {Promise<boolean | Refusal>} */
  let queue = Promise.resolve(true);
  let deadline = 0;

  function change(kept = items) {
    items = kept;
    store("outbox", items);
    // A drawing that removes a box which was typed in sends its entry, and cannot itself redraw.
    queueMicrotask(redraw);
  }
  /** @param {Item} item */
  const forget = (item) => change(items.filter((other) => other !== item));

  /** @param {Item} item @returns {Promise<State>} */
  async function post(item) {
    while (performance.now() < deadline) {
      try {
        return await request("/api/commands", { ...item.body, sent_at: Date.now() });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        item.late = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    throw new Error("no answer");
  }

  /** @param {Item} item @param {Item[]} ahead @param {Element} [control] */
  async function deliver(item, ahead, control) {
    try {
      // It was meant for an entry that did not count, and must not take an older one instead.
      if (item.body.type === "undo" && ahead.some(({ failed }) => failed))
        throw new Refusal({ text: _("The entry before it was not saved."), overtaken: true }, 409);
      const state = await post(item);
      forget(item);
      onAnswer(state, item.body);
      return true;
    } catch (error) {
      const refusal = error instanceof Refusal ? error : undefined;
      const final = refusal && (refusal.overtaken || (refusal.status < 500 && refusal.status !== 401));
      Object.assign(item, { failed: true, final, reason: refusal?.message });
      // A prompt refusal is answered on the spot. All else stays in sight, as its sender may have looked away.
      const plain = final && !refusal.overtaken && (refusal.overrulable || !item.late);
      if (plain) forget(item);
      else change();
      recheck();
      // The host code has changed, and the watcher's page can ask for the new one.
      if (refusal?.status === 401) location.reload();
      if (plain && !refusal.overrulable) showRefusal(error, control);
      return refusal?.overrulable ? refusal : false;
    }
  }

  /** @param {Item} item @param {Element} [control] */
  function enqueue(item, control) {
    const ahead = items.filter(({ failed }) => !failed);
    deadline = performance.now() + GIVE_UP_MS;
    Object.assign(item, { failed: false, since: Date.now() });
    change([...items.filter((other) => other !== item), item]);
    return (queue = queue.then(() => deliver(item, ahead, control)));
  }

  /** @param {Item} item @param {Element} [control] @param {(question: string) => void} [asked] @returns {Promise<boolean>} */
  async function offer(item, control, asked) {
    const outcome = await enqueue(item, control);
    if (typeof outcome === "boolean") return outcome;
    const question = item.late ? `${item.words}. ${outcome.message}` : outcome.message;
    asked?.(question);
    if (asked || !(await ask(question, _("Do it anyway")))) return false;
    markActed({ sent: true });
    return offer({ ...item, late: false, body: { ...item.body, overrule: true } }, control);
  }

  /** @type {Table["send"]} */
  async function send(command, { again = REPEATABLE.includes(command.type), words = lastWords(), asked } = {}) {
    const [control, same] = [markActed({ sent: true }), JSON.stringify({ ...command, seen: undefined })];
    const alike = again ? [] : items.filter((item) => item.same === same);
    if (alike.some(({ failed, body }) => !failed && body.seen === (command.seen ?? body.seen))) return false;
    // Entering it once more is sending it again, so it keeps its id and counts once.
    const twin = alike.find(({ failed }) => failed);
    if (twin) forget(twin);
    // "Press again" has been done, and left in sight it would invite a third. The same total may be another throw.
    if (!isThrow(command)) change(items.filter((item) => !(item.final && item.same === same)));
    const { seq: seen, entry_id: seen_id } = shown();
    const body = { id: twin?.body.id ?? randomId(), sender, seen, seen_id, given_at: Date.now(), ...command };
    return offer({ body, same, words, since: Date.now(), failed: false }, control, asked);
  }

  function lost() {
    return items.filter(({ failed, final }) => failed && !final);
  }

  // Only the answer may have been lost.
  function recheck() {
    for (const item of lost())
      isSaved(item).then(
        ({ saved }) => saved && item.failed && forget(item),
        () => {},
      );
  }

  return {
    send,
    forget,
    items: () => items,
    // With the same ids, so that one which did arrive counts once.
    retry: () => lost().forEach((item) => offer(Object.assign(item, { late: true }))),
    recheck,
  };
}
