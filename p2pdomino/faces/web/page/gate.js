// Loads the page's script, or tells a browser that it is too old for it. This must run in any browser.

// The dialog came with Firefox 98 and Safari 15.4, and `upgrade` with Chromium 68.
if (window.HTMLDialogElement && window.customElements && "upgrade" in customElements) {
  document.head.appendChild(document.createElement("script")).src = "/page/main.js";
} else {
  document.body.className = "refusal";
  document.body.textContent = "";
  document.body.appendChild(document.createElement("p")).textContent =
    document.documentElement.getAttribute("data-too-old");
}
