// Progress in the sidebar, and the way to clear it. `boxes.contents` names each chapter's questions.
(() => {
  const { element, button, record, contents, chapter } = boxes;
  const menu = document.querySelector(".bd-sidebar-primary .bd-links");
  if (!menu) return;

  const counts = new Map();
  for (const link of menu.querySelectorAll("a.reference")) {
    const name = decodeURIComponent(link.pathname).split("/").at(-1).replace(/\.html$/, "");
    if (Object.hasOwn(contents, name)) counts.set(name, link.appendChild(element("span", { class: "box-count" })));
  }

  function clearing(label, start, what) {
    const ask = () => confirm(`Clear your answers and ticks in ${what}? This cannot be undone.`) && record.clear(start);
    return button("box-clear", label, ask);
  }

  const status = element("p");
  const clearChapter = clearing("Clear this chapter", `${chapter?.name}/`, "this chapter");
  const footer = element("div", { class: "box-record" }, status, clearChapter, clearing("Clear all", "", "every chapter"));
  menu.append(footer);

  function isRight(name, question) {
    const { verdict, solved } = record.get(`${name}/answer/${question}`);
    return solved === true || verdict?.kind === "right";
  }

  function update() {
    for (const [name, count] of counts) {
      const total = contents[name].length;
      const right = contents[name].filter((question) => isRight(name, question)).length;
      const words = element("span", { class: "visually-hidden" }, " right");
      count.replaceChildren(...(record.holds(`${name}/`) ? [` ${right}/${total}`, words] : []));
      count.classList.toggle("box-complete", right === total);
    }
    footer.hidden = !record.holds("");
    clearChapter.hidden = !chapter || !record.holds(`${chapter.name}/`);
    status.textContent = record.failing()
      ? "This browser is not saving your answers. They last until you leave the page."
      : "Your answers are saved in this browser.";
  }

  record.onAnyChange(update);
  update();
})();
