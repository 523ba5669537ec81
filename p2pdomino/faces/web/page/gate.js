// Loads the page's script, or tells a browser that it is too old for it. This must run in any browser.

// The last of these came with Chromium 68, Firefox 69 and Safari 13.1.
if (window.PointerEvent && window.ResizeObserver && window.customElements && "upgrade" in customElements) {
  document.head.appendChild(document.createElement("script")).src = "/page/main.js";
} else {
  document.body.className = "refusal";
  document.body.textContent = "";
  document.body.appendChild(document.createElement("p")).textContent =
    document.documentElement.getAttribute("data-too-old");
}
