// Says so if the browser is too old for the pages. Any browser at all must be able to read this.

(function () {
  // The first came with iOS 13, and the second just before Chrome 80.
  var isRecent = window.Promise && Promise.allSettled && CSS.supports("width", "min(1px, 1%)");
  if (!isRecent) document.getElementById("too-old").removeAttribute("hidden");
})();
