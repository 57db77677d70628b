// Starts the page, or says that the browser is too old. Every browser must be able to read this file, so it is ES5.
(function () {
  var supports = window.CSS && CSS.supports;
  if (window.HTMLDialogElement && supports && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh")) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = "/static/main.js";
    document.body.appendChild(script);
  } else {
    document.getElementById("too-old").removeAttribute("hidden");
  }
})();
