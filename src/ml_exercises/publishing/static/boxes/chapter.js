// Brings a chapter's questions, practice problems and tick lists to life. `boxes.chapter` is written by boxes.py.
(() => {
  const { element, record, chapter } = boxes;

  function question(container, key, data) {
    const prompt = element("div", { id: `prompt-${container.dataset.question}` }, ...container.childNodes);
    const box = new boxes.Box(container, data, prompt.id, (attempt) => record.set(key, attempt));
    container.append(prompt, box.element);
    record.follow(key, (saved, opening) => box.restore(saved, opening));
  }

  for (const container of document.querySelectorAll("[data-question]")) {
    const name = container.dataset.question;
    const key = `${chapter.name}/answer/${name}`;
    if (Object.hasOwn(chapter.practice, name)) boxes.practice(container, key, chapter.practice[name]);
    else question(container, key, chapter.questions[name]);
  }

  for (const tick of document.querySelectorAll("[data-tick]")) {
    const key = `${chapter.name}/tick/${tick.dataset.tick}`;
    tick.addEventListener("change", () => record.set(key, { ticked: tick.checked }));
    record.follow(key, ({ ticked }) => (tick.checked = ticked === true));
  }
})();
