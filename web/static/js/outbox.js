// Sends commands one at a time, in order, and keeps each until it is saved or somebody has dealt with it.

import { ask } from "./dialog.js";
import { randomId } from "./dom.js";
import { showRefusal } from "./field-errors.js";
import { Refusal, request } from "./requests.js";
import { lastWords, markActed } from "./taps.js";
import { _ } from "./words.js";

const RETRY_MS = 300;
// After this the table has moved on, and a late roll would land out of its order.
const GIVE_UP_MS = 10000;
// These mean something when given twice. Any other is a finger that did not wait for the answer.
const REPEATABLE = ["roll", "undo", "redo"];

// Kept for the tab, so that a reload forgets neither who this is nor what was not saved.
const stored = (name) => JSON.parse(sessionStorage.getItem(name));
const store = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));

// An item has the command's `body` and `words`. It is `late` once an attempt has had no answer, and `final` if it
// has `failed` for a `reason` that sending it again would not mend.
export function createOutbox({ seen, onAnswer, onChange }) {
  const sender = stored("sender") ?? randomId();
  store("sender", sender);
  let items = (stored("outbox") ?? []).map((item) => ({ ...item, failed: true }));
  let queue = Promise.resolve();

  function change(kept = items) {
    items = kept;
    store("outbox", items);
    onChange();
  }
  const forget = (item) => change(items.filter((other) => other !== item));

  async function post(item, deadline) {
    while (performance.now() < deadline) {
      try {
        return await request("/api/commands", item.body);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        item.late = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    throw new Error("no answer");
  }

  async function deliver(item, ahead, deadline, control) {
    try {
      // It was meant for an entry that did not count, and must not take an older one instead.
      if (item.body.type === "undo" && ahead.some(({ failed }) => failed))
        throw new Refusal({ text: _("The entry before it was not saved."), overtaken: true });
      const state = await post(item, deadline);
      forget(item);
      onAnswer(state, item.body);
      return true;
    } catch (error) {
      const final = error.overtaken || (error.status < 500 && error.status !== 401);
      Object.assign(item, { failed: true, final, reason: error instanceof Refusal && error.message });
      // A prompt refusal is answered on the spot. All else stays in sight, as its sender may have looked away.
      const plain = final && !error.overtaken && (error.overrulable || !item.late);
      if (plain) forget(item);
      else change();
      recheck();
      // The host code has changed, and the watcher's page can ask for the new one.
      if (error.status === 401) location.reload();
      if (plain && !error.overrulable) showRefusal(error, control);
      return error.overrulable ? error : false;
    }
  }

  function enqueue(item, control) {
    const ahead = items.filter(({ failed }) => !failed);
    const deadline = performance.now() + GIVE_UP_MS;
    Object.assign(item, { failed: false, since: Date.now() });
    change([...items.filter((other) => other !== item), item]);
    return (queue = queue.then(() => deliver(item, ahead, deadline, control)));
  }

  async function offer(item, control) {
    const outcome = await enqueue(item, control);
    if (!outcome.overrulable) return outcome;
    const question = item.late ? `${item.words}. ${outcome.message}` : outcome.message;
    if (!(await ask(question, _("Do it anyway")))) return false;
    markActed({ sent: true });
    return offer({ ...item, late: false, body: { ...item.body, overrule: true } }, control);
  }

  // Resolves to whether the command was taken. A sheet about one thing gives the `seen` of when it was opened.
  // `words` name the entry if it is not saved, where the label of its control would not do.
  async function send(command, { again = REPEATABLE.includes(command.type), words = lastWords() } = {}) {
    const [control, same] = [markActed({ sent: true }), JSON.stringify({ ...command, seen: undefined })];
    const alike = again ? [] : items.filter((item) => item.same === same);
    if (alike.some(({ failed, body }) => !failed && body.seen === (command.seen ?? body.seen))) return false;
    // Entering it once more is sending it again, so it keeps its id and counts once.
    const twin = alike.find(({ failed }) => failed);
    if (twin) forget(twin);
    const body = { id: twin?.body.id ?? randomId(), sender, seen: seen(), ...command };
    return offer({ body, same, words }, control);
  }

  function lost() {
    return items.filter(({ failed, final }) => failed && !final);
  }

  // Only the answer may have been lost.
  function recheck() {
    for (const item of lost())
      request(`/page/saved/${item.body.id}`).then(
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
