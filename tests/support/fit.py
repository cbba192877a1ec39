"""Whether what a player needs is on a small phone's screen, with no scrolling."""

SMALL_PHONES = ((360, 600), (375, 553))

# A control is tried by a finger at its middle and near its top and foot, so one that is clipped or covered fails too.
WHY_OUT_OF_REACH = """(element) => {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return "is off the screen";
  const own = element.closest("label") ?? element;
  for (const y of [top + 3, top + height / 2, bottom - 3]) {
    const found = document.elementFromPoint(left + width / 2, y);
    if (!own.contains(found)) return `is hidden by ${found?.localName}.${found?.classList}`;
  }
  if (element.matches("button") && element.scrollHeight > element.clientHeight + 2) return "has no room for its words";
  return "";
}"""

_MISFITS = f"""(selectors) => {{
  const why = {WHY_OUT_OF_REACH};
  const misfits = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const selector of selectors) {{
    const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    if (!shown.length) misfits.push(`nothing is ${{selector}}`);
    for (const element of shown)
      if (why(element)) misfits.push(`${{element.innerText || element.name || selector}} ${{why(element)}}`);
  }}
  return misfits;
}}"""

# A new observer is told after the next layout, also on a page whose clock stands still.
_LAID_OUT = "new Promise((done) => new ResizeObserver((_, own) => done(own.disconnect())).observe(document.body))"

_CRAMPED = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const overflows = (one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 2;
  const isSmall = (one) => Math.min(one.offsetWidth, one.offsetHeight) < 44;
  return [
    ...shown("header, h1, .callout, .band, .track, .question, .stage .key, .paddock").filter(overflows)
      .map((one) => `${one.className} overflows: ${one.innerText}`),
    ...shown(":is(header, .stage, .overview) button").filter(isSmall).map((one) => `${one.innerText} is too small`),
  ];
}"""


def misfits(page, *selectors, sizes=SMALL_PHONES):
    """What is wrong at each size, with the page as it lies. Each CSS selector must match something."""
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(_LAID_OUT)
        found += [f"{width}x{height}: {misfit}" for misfit in page.evaluate(_MISFITS, selectors)]
    return found


def cramped(page):
    """Words that have no room, and keys too small for a finger, round a race of Ready Set Bet."""
    return page.evaluate(_CRAMPED)
