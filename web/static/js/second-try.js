// Reloads the page if Wi-Fi has lost one of its first files, which would leave it blank or bare for good.
// It is no module, so that it needs no other file and listens before they are asked for.

addEventListener(
  "error",
  ({ target }) => {
    // A game's own files are fetched again by the page.
    if (target instanceof Element && target.matches("script, link[rel=stylesheet]:not([data-folder])"))
      setTimeout(() => location.reload(), 1000);
  },
  true,
);
