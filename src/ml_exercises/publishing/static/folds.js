// The two controls at the top of a chapter: "Unfold all", and the remembered switch that shows all code.
(() => {
  const CODE_KEY = "ml-exercises:all-code";
  const button = document.querySelector(".unfold-all");
  const codeSwitch = document.querySelector(".all-code");
  if (!button) return;

  const folds = () => [...document.querySelectorAll("article details:not(.code, .question *)")];
  const allOpen = () => folds().every((fold) => fold.open);

  // The label follows the folds, however they came to be open or closed.
  function relabel() {
    button.textContent = allOpen() ? "Fold all" : "Unfold all";
  }

  button.addEventListener("click", () => {
    const open = !allOpen();
    for (const fold of folds()) fold.open = open;
    relabel();
  });
  document.addEventListener("toggle", relabel, true);

  function showCode() {
    for (const code of document.querySelectorAll("details.code")) code.open = codeSwitch.checked;
  }

  codeSwitch.addEventListener("change", () => {
    showCode();
    try {
      localStorage.setItem(CODE_KEY, codeSwitch.checked);
    } catch {} // storage is blocked or full, so the choice lasts for this page
  });
  try {
    codeSwitch.checked = localStorage.getItem(CODE_KEY) === "true";
  } catch {}
  showCode();
})();
