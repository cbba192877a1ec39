// What the Pi's own TV shows until the companion answers. Its words come ready from companion/kiosk.

const ASK_MS = 300;

async function follow() {
  /** @type {{ done: number, doing: string, cause: string, advice: string, link: string | null }} */
  const progress = await (await fetch("/progress", { cache: "no-store" })).json();
  for (const name of /** @type {const} */ (["doing", "cause", "advice"]))
    document.getElementById(name)?.replaceChildren(progress[name]);
  document.body.style.setProperty("--done", String(progress.done));
  document.body.classList.toggle("stuck", progress.done === 0);
  if (progress.link) location.replace(progress.link);
  return Boolean(progress.link);
}

async function ask() {
  // A second order to leave would cancel the first, and on a slow Pi the page would never come.
  if (!(await follow().catch(() => false))) setTimeout(ask, ASK_MS);
}

ask();
