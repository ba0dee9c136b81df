// Runs before the app, in any browser at all, so it keeps to the oldest JavaScript and is not built.
(function () {
  function explain() {
    var app = document.getElementById('app');
    if (!app || app.firstChild) return;
    var note = document.createElement('p');
    note.className = 'splash';
    note.setAttribute('role', 'alert');
    note.textContent =
      'This browser is too old for Tablesight, which needs iOS or Safari 16, Chrome or Edge 111, or Firefox 121.';
    app.parentNode.replaceChild(note, app);
  }

  if (!Array.prototype.toSorted || !window.CSS || !CSS.supports('selector(:has(a))')) explain();
  window.addEventListener('error', function (event) {
    if (event.error instanceof SyntaxError) explain();
  });
})();
