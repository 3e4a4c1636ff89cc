// A practice problem: a variant's statement, a box, its folded solution, and New numbers.
boxes.practice = (container, key, { first, file }) => {
  const { element, button, record } = boxes;
  const promptId = `prompt-${container.dataset.question}`;
  const statement = element("div", { id: promptId, "aria-live": "polite" });
  const solution = element("div");
  const fold = element("details", {}, element("summary", {}, "Solution"), solution);
  const trouble = element("span", { role: "status" });
  let box = { element: element("div") };
  let current = null;
  const more = element("p", { class: "box-more" }, button("box-new", "New numbers", () => renew().catch(report)), trouble);
  container.replaceChildren(statement, box.element, fold, more);

  // A problem stays solved, for the sidebar, when its numbers change.
  function save(attempt) {
    const solved = record.get(key).solved === true || attempt.verdict?.kind === "right";
    record.set(key, { ...attempt, variant: current.id, solved });
  }

  function show(variant, attempt, opening = false) {
    if (variant.id !== current?.id) {
      current = variant;
      statement.innerHTML = variant.statement;  // the book's own HTML, made when it was built
      solution.innerHTML = variant.solution;
      fold.open = false;
      const earlier = box;
      earlier.forget?.();
      box = new boxes.Box(container, variant.question, promptId, save);
      earlier.element.replaceWith(box.element);
      book.typeset(statement);
    }
    box.restore(attempt, opening);
  }

  async function renew() {
    const variants = await boxes.load(file);
    const place = variants.findIndex(({ id }) => id === current.id);
    trouble.textContent = "";
    show(variants[(place + 1) % variants.length], {});
    save({ text: "" });
    statement.scrollIntoView({ block: "nearest" });
  }

  function report(error) {
    console.error(error);
    trouble.textContent = "Other numbers could not be loaded. Try again.";
  }

  async function restore(saved, opening) {
    if (!saved.variant || saved.variant === first.id) return show(first, saved, opening);
    const variant = (await boxes.load(file)).find(({ id }) => id === saved.variant);
    if (variant) show(variant, saved, opening);
    else show(first, {});  // the book no longer has those numbers
  }

  fold.addEventListener("toggle", () => fold.open && book.typeset(solution));
  show(first, {});
  record.follow(key, (saved, opening) => restore(saved, opening).catch(report));
};
