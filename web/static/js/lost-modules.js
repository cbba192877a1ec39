// All but the newest Chromium remember a module that the Wi-Fi lost, and never ask for it again until a reload.

import { notify } from "./notices.js";
import { explain } from "./requests.js";
import { _ } from "./words.js";

/** Reloads if the file is to be had, and yet cannot be imported. @param {unknown} error What `import()` threw. */
export async function reloadIfStuck(error) {
  const address = /dynamically imported module: (\S+)/.exec(String(error))?.[1];
  const answer = address && (await fetch(address, { cache: "no-store" }).catch(() => null));
  if (!answer || !answer.ok) return;
  await import(address).catch(() => {
    sessionStorage.setItem("notice", _("The connection dropped, so the page has been reloaded."));
    location.reload();
  });
}

/** For a module that a tap has asked for. @param {unknown} error */
export function notFetched(error) {
  notify(explain(error));
  reloadIfStuck(error);
}
