"""The TV view: turning its pages, and finding what does not fit."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.waiting import until

# Keeps the page's requests until their answers have been read.
_KEEP_REQUESTS = """
window.unanswered = new Set();
const realFetch = fetch;
window.fetch = (...values) => {
  const read = realFetch(...values).then(async (response) => {
    const answer = await response.json();
    return Object.assign(response, { json: async () => answer });
  });
  unanswered.add(read);
  return read.finally(() => unanswered.delete(read));
};
"""

_WHERE = """() =>
  `${document.querySelector(".screen").dataset.screen} ${document.querySelector(".page-count").textContent}`.trim()"""

# Text must lie inside the screen and inside every box round it that has an edge, and clear of all other text.
_MISFITS = """() => {
  const found = [];
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const within = (inner, outer) => inner.left > outer.left - 2 && inner.right < outer.right + 2 &&
    inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push("the page scrolls");
  for (const element of document.querySelectorAll("body *:not(.galloper *, .confetti *)"))
    if (isShown(element) && !within(element.getBoundingClientRect(), screen))
      found.push(`outside the screen: ${element.outerHTML.slice(0, 80)}`);

  const picture = document.querySelector(".picture");
  const scale = picture.getBoundingClientRect().width / picture.offsetWidth;
  const lines = [];
  for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const [text, range] = [walker.currentNode, new Range()];
    const holder = text.parentElement;
    if (!text.data.trim() || !isShown(holder) || holder.closest(".game-name")) continue;
    range.selectNode(text);
    const size = parseFloat(getComputedStyle(holder).fontSize) * (picture.contains(holder) ? scale : 1);
    // A name of nothing but the widest letter need only be whole.
    if (size < innerHeight / 70 && !text.data.includes("WWW"))
      found.push(`${size.toFixed(1)} px is too small: ${text.data}`);
    for (let box = holder; box; box = box.parentElement) {
      const edged = box.matches(".fit, li, .square, .account, .lane, .paged, .screen-body, .screen-heading, header");
      if ((edged || getComputedStyle(box).overflow !== "visible") &&
          !within(range.getBoundingClientRect(), box.getBoundingClientRect()))
        found.push(`cut by ${box.className || box.tagName}: ${text.data}`);
    }
    for (const line of range.getClientRects()) lines.push([line, text]);
  }
  for (const [index, [one, text]] of lines.entries())
    for (const [other, its] of lines.slice(0, index))
      if (text !== its && Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2 &&
          Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > Math.min(one.height, other.height) / 4)
        found.push(`${text.data} lies over ${its.data}`);
  return found;
}"""

_GO_ROUND = f"""async () => {{
  const seen = {{}};
  const nextTask = () => new Promise((resolve) => {{
    const {{ port1, port2 }} = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  }});
  // A new observer is told after the layout, as the page's own are.
  const laidOut = () => new Promise((resolve) =>
    new ResizeObserver((_entries, observer) => resolve(observer.disconnect())).observe(document.body));
  await laidOut();
  for (let where; !((where = ({_WHERE})()) in seen); ) {{
    while (unanswered.size) await Promise.allSettled(unanswered).then(nextTask);
    where = ({_WHERE})();
    seen[where] = {{ misfits: ({_MISFITS})(), text: document.querySelector(".screen-body").textContent }};
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight", bubbles: true }}));
  }}
  return seen;
}}"""


def open_tv(phone, client, size=TV):
    """On a clock that stands still until the test turns it."""
    return phone(client, size=size, path="/?view=tv", script=_KEEP_REQUESTS, paused=True, reduced_motion="reduce")


def where(page):
    """The screen that is up, and its page if it has several."""
    return page.evaluate(_WHERE)


def misfits(page):
    return page.evaluate(_MISFITS)


def go_round(page):
    """Turns through all the pages of this step. Gives each one's `text` and `misfits`."""
    return page.evaluate(_GO_ROUND)


def turn_to(page, wanted):
    until(lambda: where(page).startswith(wanted) or page.keyboard.press("ArrowRight"), lambda: where(page))


def let_pass(page, seconds):
    """So long a silence makes the page connect again, which is waited for."""
    page.clock.fast_forward(round(1000 * seconds))
    page.clock.run_for(700)
    expect(page.locator(".offline")).to_be_hidden()
