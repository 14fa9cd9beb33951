// Steps through each game of a match, uncovering its review row by row.
// It is no module, since a browser will not load one from a disk.

(() => {
  // By game. One that is not here shows all its rows, and so follows live play.
  const rowsShown = new Map();

  function draw(game) {
    const slider = game.querySelector("input[type=range]");
    if (!slider) return;
    slider.value = rowsShown.has(game.id) ? rowsShown.get(game.id) : slider.max;
    for (const selector of [".turns > .turn", ".review tbody tr"]) {
      const rows = game.querySelectorAll(selector);
      rows.forEach((row, at) => row.classList.toggle("ahead", at >= slider.value));
    }
    game.classList.toggle("rewound", rowsShown.has(game.id));
  }

  function stepTo(slider) {
    const game = slider.closest(".replay");
    if (slider.value === slider.max) rowsShown.delete(game.id);
    else rowsShown.set(game.id, slider.value);
    draw(game);
  }

  document.addEventListener("input", ({ target }) => stepTo(target));
  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    const slider = target.parentElement.querySelector("input");
    slider.value = slider.valueAsNumber + Number(target.dataset.step);
    stepTo(slider);
  });
  document.addEventListener("patched", () => document.querySelectorAll(".replay").forEach(draw));
})();
