// One control unfolds every solution on the page.
for (const button of document.querySelectorAll(".unfold-all")) {
  button.addEventListener("click", () => {
    const open = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", open);
    for (const solution of document.querySelectorAll("details.solution")) solution.open = open;
  });
}

// A box that scrolls sideways must be reachable from the keyboard; one that does not should not cost a key press.
const boxes = "article :is(.math, pre, .pst-scrollable-table-container)";
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const box of document.querySelectorAll(boxes)) sizes.observe(box);
});
