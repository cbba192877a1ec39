"""The work that a page asks of its user: taps and fields, counted in the browser as they happen."""

from tests.support.fit import WHY_OUT_OF_REACH

# Playwright scrolls to a control without saying so, hence the look at what has been scrolled round it.
# The count lies in the session's storage, so that it lasts through a reload.
_COUNTER = f"""(() => {{
  const whyOutOfReach = {WHY_OUT_OF_REACH};
  const FIELD = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
  const scrolled = (element) => element && (element.scrollTop || element.scrollLeft || scrolled(element.parentElement));
  let [editing, finger] = [null, null];
  function count(control, fault = "") {{
    const name = control.ariaLabel || control.labels?.[0]?.innerText || control.innerText || control.localName;
    fault ||= scrolled(control.parentElement) ? "had to be scrolled to" : whyOutOfReach(control);
    sessionStorage.work = JSON.stringify([...JSON.parse(sessionStorage.work ?? "[]"), [name, fault]]);
  }}
  const listen = (kind, hear) => addEventListener(kind, hear, true);
  listen("pointerdown", ({{ isTrusted, target }}) => {{
    editing = null;
    if (isTrusted && !target.matches(FIELD)) count(target.closest("button, a, label, summary") ?? target);
  }});
  listen("click", ({{ isTrusted, target }}) => {{
    if (isTrusted) finger = event;
    // While a finger's click is being handled, the page may press a button of its own.
    else if (!finger?.eventPhase && target.matches("button")) count(target, "was not tapped by a finger");
  }});
  listen("keydown", ({{ key, target }}) => key === "Enter" && count(target));
  listen("input", ({{ target }}) => {{
    if (target.matches(FIELD) && target !== editing) count((editing = target));
  }});
}})()"""


def counted(page):
    """Begins to count on this page, and returns it."""
    page.add_init_script(_COUNTER)
    page.evaluate(_COUNTER)
    return page


def work_done(page):
    """The name of each control that was tapped or edited since last asked. Fails if any was out of reach."""
    work = page.evaluate("JSON.parse([sessionStorage.work ?? '[]', sessionStorage.removeItem('work')][0])")
    out_of_reach = [f"{name} {fault}" for name, fault in work if fault]
    assert not out_of_reach, f"at {page.viewport_size}: {out_of_reach}"
    return [" ".join(name.split()) for name, _ in work]
