// Starts the page, or says that the browser is too old. Every browser must be able to read this file, so it is ES5.
(function () {
  function show(id) {
    document.getElementById(id).removeAttribute("hidden");
  }

  // One script that was lost on its way stops them all, and only a reload asks for it again.
  function reloadWhenAnswered() {
    show("offline");
    setTimeout(function () {
      fetch("/healthz").then(function () { location.reload(); }, reloadWhenAnswered);
    }, 2000);
  }

  if (!(window.HTMLDialogElement && window.CSS && CSS.supports("selector(:has(a))"))) return show("too-old");
  var script = document.createElement("script");
  script.type = "module";
  script.src = "/static/main.js";
  script.onerror = reloadWhenAnswered;
  document.body.appendChild(script);
  // Until it has started the page takes no taps, and must not look as if it did.
  setTimeout(function () { document.body.dataset.link || show("offline"); }, 4000);
})();
