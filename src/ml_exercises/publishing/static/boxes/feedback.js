// What a box says back: how the text was read, and the verdict.
boxes.feedback = (() => {
  const { element, formula } = boxes;

  function lines({ reading, line }) {
    const items = reading.map((tex, place) => {
      const item = element("li", {}, formula(`\\displaystyle ${tex}`));
      if (place + 1 === line) {
        item.className = "box-failing";
        item.append(element("span", { class: "box-flag" }, "✗ this line"));
      }
      return item;
    });
    return element("div", { class: "box-read" }, element("span", {}, "Read as"), element("ol", {}, ...items));
  }

  // The line of the text that holds the fault, with the fault marked. Python counts characters, not UTF-16 units.
  function place(text, [start, end]) {
    const characters = [...text];
    const part = (from, to) => characters.slice(from, to).join("");
    const before = part(0, start).split("\n").at(-1);
    const after = part(end).split("\n")[0];
    return element("p", { class: "box-place" }, before, element("mark", {}, part(start, end) || " "), after);
  }

  function reading(verdict, text) {
    const parts = verdict.reading.length ? [lines(verdict)] : [];
    return verdict.kind === "unreadable" && verdict.span ? [...parts, place(text, verdict.span)] : parts;
  }

  function invitation({ takesWorking }) {
    return takesWorking ? [element("p", {}, "You can show your working: start each new line with =, <= or >=.")] : [];
  }

  function preview(verdict, text, question) {
    if (verdict.kind === "not attempted") return invitation(question);
    const advice = verdict.kind === "unreadable" ? [element("p", {}, verdict.detail)] : [];
    return [...reading(verdict, text), ...advice];
  }

  function result({ kind, detail, case: example }) {
    const heading = element("strong", {}, `${kind[0].toUpperCase()}${kind.slice(1)}.`);
    const sentence = element("p", {}, heading, " ", detail);
    const values = example.split("\\quad").map(formula);  // one formula could not wrap on a phone
    return example ? [sentence, element("p", { class: "box-case" }, ...values)] : [sentence];
  }

  return { invitation, reading, preview, result };
})();
