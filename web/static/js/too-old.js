// Shows the page's sentence for a browser that is too old to run it. Any browser can read this file.

// These came with Chromium 85 and Safari 15.
if (!window.Promise || !Promise.any || !window.BigInt64Array) document.documentElement.className = "too-old";
