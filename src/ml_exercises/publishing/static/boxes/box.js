// One answer box: a field, Check, and the judge's replies.
boxes.Box = (() => {
  const { element, button, feedback, judge } = boxes;
  const PAUSE = 150;  // ms without a key press, before the text is read
  const LONG_PAUSE = 900;  // before saying that it cannot be: half a formula is no mistake
  const HELP = new URL("../../book/notation.html#typing-an-answer", boxes.folder);
  const pause = (duration) => new Promise((resolve) => setTimeout(resolve, duration));

  function fill(region, parts) {
    region.replaceChildren(...parts);
    if (region.querySelector(".math")) book.typeset(region);
  }

  return class {
    // `save` is given the attempt, { text, verdict, edition }, whenever it changes.
    constructor(container, question, promptId, save) {
      Object.assign(this, { container, question, save });
      this.turn = 0;  // counts changes, so that a reply about an earlier text is dropped
      this.typed = !question.choices;
      this.field = new (this.typed ? boxes.TypedField : boxes.ChoiceField)(question, promptId);
      this.reading = element("div", { class: "box-reading" });
      this.result = element("div", { class: "box-result", role: "status" });
      const check = button("box-check", "Check", () => this.check());
      const help = element("a", { class: "box-help", href: HELP }, "How to type");
      const tools = this.typed ? [element("div", { class: "box-tools" }, help, this.field.keys)] : [];
      const entry = element("div", { class: "box-entry" }, this.field.element, check);
      this.element = element("div", { class: "box" }, entry, ...tools, this.reading, this.result);

      this.element.addEventListener("focusin", judge.warmUp);
      this.field.input?.addEventListener("focus", () => {
        if (!this.field.text) fill(this.reading, feedback.invitation(question));
      });
      this.field.element.addEventListener("input", () => this.changed());
      this.field.element.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || (this.typed && !(event.shiftKey || event.ctrlKey || event.metaKey))) return;
        event.preventDefault();
        this.check();
      });
    }

    // A question that was corrected since is judged again, but only on opening: two tabs could take turns for ever.
    restore({ text = "", verdict, edition }, opening) {
      this.forget();
      this.field.text = text;
      fill(this.reading, []);
      if (!verdict) return;
      if (opening && edition !== this.question.edition) this.check();
      else this.show(verdict);
    }

    forget() {
      delete this.container.dataset.verdict;
      fill(this.result, []);
      return ++this.turn;
    }

    async changed() {
      const turn = this.forget();
      const text = this.field.text;
      this.save({ text });
      await pause(PAUSE);
      if (!this.typed || turn !== this.turn) return;
      const verdict = await judge.ask("preview", this.question, text).catch(() => null);  // Check reports a failure
      if (verdict?.kind === "unreadable") await pause(LONG_PAUSE);
      if (turn === this.turn) fill(this.reading, verdict ? feedback.preview(verdict, text, this.question) : []);
    }

    async check() {
      const turn = this.forget();
      const text = this.field.text;
      if (!this.typed && !text) return fill(this.result, [element("p", {}, "Choose one first.")]);
      const slow = setTimeout(() => turn === this.turn && fill(this.result, [element("p", {}, "Checking…")]), PAUSE);
      try {
        const verdict = await judge.ask("check", this.question, text);
        if (turn !== this.turn) return;
        this.show(verdict);
        this.save({ text, verdict, edition: this.question.edition });
      } catch (error) {
        console.error(error);
        const apology = "The checker could not run, so your answer has not been judged. Press Check to try again.";
        if (turn === this.turn) fill(this.result, [element("p", {}, apology)]);
      } finally {
        clearTimeout(slow);
      }
    }

    show(verdict) {
      if (this.typed) fill(this.reading, feedback.reading(verdict, this.field.text));
      fill(this.result, feedback.result(verdict));
      this.container.dataset.verdict = verdict.kind;
    }
  };
})();
