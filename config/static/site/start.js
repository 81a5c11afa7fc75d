// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none

/**
 * Runs a game's main module, in browsers that are new enough. Others keep the page as the server
 * sent it. They all run this file, so it is ES5, and it decides before anything is drawn.
 */
(function () {
  // Together, these arrived with the oldest supported version of each engine.
  var isNewEnough = "at" in Array.prototype && "HTMLDialogElement" in window;
  var page = document.documentElement;
  page.classList.add(isNewEnough ? "scripted" : "too-old");
  if (!isNewEnough) return;

  document.addEventListener("DOMContentLoaded", function () {
    var script = document.createElement("script");
    script.type = "module";
    script.src = /** @type {HTMLLinkElement} */ (document.getElementById("main-module")).href;
    // A module that did not arrive must not leave a page that neither updates nor says so.
    script.onerror = function () {
      page.classList.remove("scripted");
    };
    document.head.appendChild(script);
  });
})();
