// The event stream. A phone that has slept can hold a dead stream that looks open, so the retry is our own.

const SILENCE_MS = 4000;
const RETRY_MS = 700;

/**
 * @param {object} options
 * @param {string} options.phone
 * @param {{ [Name in keyof Table.Events]?: (data: Table.Events[Name]) => void }} options.handlers
 * @param {(connected: boolean) => void} options.onStatus
 * @param {() => void} options.onNewStream
 * @param {() => boolean} options.isNeededWhileHidden
 */
export function connect({ phone, handlers, onStatus, onNewStream, isNeededWhileHidden }) {
  /** @type {EventSource | null} */
  let source = null;
  let [timer, heard] = [0, 0];
  /** @type {Record<string, (data: never) => void>} */
  const listeners = { heartbeat() {}, ...handlers };

  // A browser allows six connections to a host, so a hidden tab holds no stream, unless it is the voice.
  const isAsleep = () => document.hidden && !isNeededWhileHidden();

  function close() {
    clearTimeout(timer);
    source?.close();
    source = null;
  }

  function lose() {
    close();
    onStatus(false);
    timer = setTimeout(open, RETRY_MS);
  }

  function listen() {
    heard = Date.now();
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
  }

  function open() {
    close();
    if (isAsleep()) return;
    onNewStream();
    source = new EventSource(`/api/events?phone=${phone}`);
    source.onerror = lose;
    listen();
    for (const [name, handle] of Object.entries(listeners)) {
      source.addEventListener(name, (event) => {
        // Timers stop while a phone sleeps, and then all that piled up arrives at once. Start afresh instead.
        if (Date.now() - heard > SILENCE_MS) return open();
        listen();
        onStatus(true);
        handle(/** @type {never} */ (JSON.parse(event.data)));
      });
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) open();
    else if (isAsleep()) close();
  });
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  addEventListener("offline", lose);
  open();
}
