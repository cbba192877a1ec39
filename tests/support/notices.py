"""Notices on a page that has just reloaded."""

from tests.support.waiting import PATIENCE

# On a busy machine, a notice may have gone before the page that shows it has finished loading.
KEEP_NOTICES = """new MutationObserver(() => {
  const notice = document.querySelector(".notice");
  if (notice) sessionStorage.shown = notice.textContent;
}).observe(document, { childList: true, subtree: true });"""


def expect_notice(page, text):
    """On a page that was given KEEP_NOTICES."""
    page.wait_for_function("(text) => sessionStorage.shown?.includes(text)", arg=text, timeout=PATIENCE * 1000)
