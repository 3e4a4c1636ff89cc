// Typeset on demand: first what is on the screen, then, while the browser is idle, whatever else is unfolded.
// This script runs before MathJax, which reads its settings from window.MathJax.
(() => {
  const BATCH = 12; // formulas in one idle moment: few enough that typing and scrolling stay smooth
  const SMALLEST = 0.75; // a wide formula shrinks this far to fit, and then scrolls
  const waiting = new Set(document.querySelectorAll("article .math"));
  const whenIdle = window.requestIdleCallback ?? ((work) => setTimeout(work, 50));

  let announceReady;
  const ready = new Promise((resolve) => (announceReady = resolve));
  window.MathJax = {
    svg: { fontCache: "none" }, // Firefox prints no cached glyph in a formula that was typeset just before printing
    startup: {
      typeset: false,
      ready() {
        MathJax.startup.defaultReady();
        announceReady(); // the scripts are deferred, so the text is there; MathJax would wait for every picture too
      },
    },
  };

  function isFolded(element) {
    const fold = element.parentElement?.closest("details:not([open])");
    return Boolean(fold) && (!fold.querySelector("summary")?.contains(element) || isFolded(fold));
  }

  const unfolded = () => [...waiting].filter((formula) => formula.isConnected && !isFolded(formula));

  function isOnScreen(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // A box that scrolls sideways must be reachable from the keyboard; one that does not should not cost a key press.
  const widths = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });

  function draw(elements) {
    if (!elements.length) return;
    MathJax.typeset(elements);
    MathJax.typesetClear(); // or each call would go over all earlier formulas again
    for (const element of elements) {
      waiting.delete(element);
      approaching.unobserve(element);
      for (const drawing of element.querySelectorAll("mjx-container > svg")) {
        drawing.style.setProperty("--least-width", `calc(${SMALLEST} * ${drawing.getAttribute("width")})`);
      }
      if (element.matches(".math")) widths.observe(element);
    }
  }

  // A typeset formula is not as tall as its TeX, and Safari would let the text on the screen jump.
  function drawInPlace(formulas) {
    const blocks = document.querySelectorAll("article :is(p, h1, h2, h3, h4, summary)");
    const anchor = scrollY > 0 && [...blocks].find((block) => !isFolded(block) && block.getBoundingClientRect().top >= 0);
    const before = anchor && anchor.getBoundingClientRect().top;
    draw(formulas);
    const shift = anchor ? anchor.getBoundingClientRect().top - before : 0;
    if (Math.abs(shift) >= 1) scrollBy(0, shift);
  }

  // Typesetting can bring further formulas onto the screen.
  function drawScreen() {
    for (let formulas; (formulas = unfolded().filter(isOnScreen)).length; ) drawInPlace(formulas);
  }

  const approaching = new IntersectionObserver(
    (entries) => {
      const near = entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
      drawInPlace(near.filter((formula) => waiting.has(formula) && !isFolded(formula)));
    },
    { rootMargin: "25% 0px" },
  );

  // Screen readers do not scroll, so they need the rest too.
  let busy = false;
  function drawTheRest() {
    if (busy) return;
    busy = true;
    whenIdle(() => {
      const batch = unfolded().slice(0, BATCH);
      busy = false;
      if (!batch.length) return;
      drawInPlace(batch);
      drawTheRest();
    });
  }

  ready.then(() => {
    drawScreen();
    addEventListener("beforeprint", () => draw(unfolded()));
    document.addEventListener("toggle", drawTheRest, true);
    // Not before the first screen is painted.
    requestAnimationFrame(() =>
      setTimeout(() => {
        for (const formula of waiting) approaching.observe(formula);
        for (const box of document.querySelectorAll("article :is(pre, .pst-scrollable-table-container)")) widths.observe(box);
        drawTheRest();
      }),
    );
  });

  window.book = {
    ...window.book,
    // Typeset the \( \) and \[ \] that a script has put into an element.
    async typeset(element) {
      await ready;
      const formulas = [...element.querySelectorAll(".math")];
      draw([element]);
      for (const formula of formulas) {
        waiting.delete(formula);
        widths.observe(formula);
      }
    },
    typesetScreen: () => ready.then(drawScreen),
  };
})();
