// A link lands on its target, whatever folds that is in, and closes the drawer that it was chosen from.
(() => {
  const targetOf = (hash) => (hash ? document.getElementById(hash.slice(1)) : null); // the book's ids are ASCII

  async function land(target) {
    if (!target) return;
    const start = target.matches("span:empty") ? target.parentElement : target; // a section's further anchors
    const innermost = start.matches(".fold") ? start.querySelector("details") : start;
    for (let fold = innermost.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    start.scrollIntoView();
    await window.book.typesetScreen();
    start.scrollIntoView();
  }

  // After Back or Reload the browser restores the reader's own place, which is better unless its fold has closed.
  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (!returning || targetOf(location.hash)?.closest("details, .fold")) land(targetOf(location.hash));
  addEventListener("hashchange", () => land(targetOf(location.hash)));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    if (link.closest(".bd-sidebar-secondary")) document.getElementById("pst-secondary-sidebar-checkbox").checked = false;
    if (link.href === location.href) land(targetOf(link.hash)); // no hashchange, but its fold may be closed again
  });
})();
