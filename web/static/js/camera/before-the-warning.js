// Hands the pass on to the camera's page, and shows only this phone's way past the warning, if that is known.

const link = document.querySelector("a.primary");
if (link instanceof HTMLAnchorElement) link.onclick = () => void (link.hash = location.hash);

const isChromium = /Chrome\/|CriOS\//.test(navigator.userAgent);
if (isChromium || /Version\/.*Safari\//.test(navigator.userAgent))
  document.querySelector(isChromium ? ".safari" : ".chrome")?.remove();
