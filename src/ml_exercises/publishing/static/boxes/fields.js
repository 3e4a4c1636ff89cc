// The two ways to give an answer: typing, and choosing. Each has an `element`, a `text`, and fires "input".
(() => {
  const { element, button, formula } = boxes;
  const OPERATORS = [
    { label: "^", insert: "^", name: "power" },
    { label: "_", insert: "_", name: "subscript" },
    { label: "/", insert: "/", name: "divide" },
    { label: "|", insert: "|", name: "bar" },
    { label: "[", insert: "[", name: "open bracket" },
    { label: "]", insert: "]", name: "close bracket" },
    { label: "=", insert: "=", name: "equals" },
    { label: "≤", insert: "≤", name: "at most" },
    { label: "√", insert: "sqrt(", closing: ")", name: "square root" },
  ];

  // Typesetting every button of a chapter at once would delay its first view.
  const faces = new WeakMap();
  const comingIntoView = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      comingIntoView.unobserve(target);
      for (const key of target.querySelectorAll(".box-symbol")) key.replaceChildren(formula(faces.get(key)));
      book.typeset(target);
    }
  }, { rootMargin: "300px" });

  // The whole row is one stop for the Tab key, and the arrows move along it.
  function toolbar() {
    const row = element("div", { class: "box-keys", role: "toolbar", "aria-label": "Symbols" });
    row.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.stopPropagation();  // the theme would turn the page
      const keys = [...row.children];
      keys.at((keys.indexOf(event.target) + step) % keys.length).focus();
    });
    row.addEventListener("mousedown", (event) => event.preventDefault());  // or a phone would close its keyboard
    comingIntoView.observe(row);
    return row;
  }

  boxes.TypedField = class {
    constructor(question, promptId) {
      this.input = element("textarea", {
        rows: 1,
        placeholder: "Type your answer",
        "aria-label": "Your answer",
        "aria-describedby": promptId,
        autocapitalize: "none",
        autocomplete: "off",
        autocorrect: "off",
        spellcheck: "false",
      });
      this.element = element("div", { class: "box-typed" }, this.input);
      this.input.addEventListener("input", () => this.grow());
      this.keys = toolbar();
      for (const symbol of question.buttons) this.addSymbol(symbol);
      // A box that is not in use stays quiet. They do not go again, or what is being pressed below would move.
      this.input.addEventListener("focus", () => this.addOperators(), { once: true });
    }

    get text() {
      return this.input.value;
    }

    set text(text) {
      this.input.value = text;
      this.grow();
    }

    // The style sheet lays an invisible copy of the text under the textarea, which then has the copy's height.
    grow() {
      this.element.dataset.copy = this.text;
    }

    addKey(className, { label, insert, closing = "", name = label }) {
      const key = button(className, label, () => this.insert(insert, closing));
      key.setAttribute("aria-label", name);
      key.tabIndex = this.keys.children.length ? -1 : 0;
      return this.keys.appendChild(key);
    }

    addOperators() {
      for (const operator of OPERATORS) this.addKey("box-operator", operator);
    }

    addSymbol(symbol) {
      const key = this.addKey("box-symbol", symbol);
      key.title = `Type ${symbol.insert}`;
      faces.set(key, symbol.tex);
    }

    insert(opening, closing) {
      const { selectionStart: start, selectionEnd: end } = this.input;
      const runsOn = /[\p{L}\d]$/u.test(this.text.slice(0, start)) && /^\p{L}/u.test(opening);  // w_u, x is not w_ux
      const before = (runsOn ? " " : "") + opening + (closing ? this.text.slice(start, end) : "");
      this.input.setRangeText(before + closing, start, end);
      this.input.focus();
      this.input.setSelectionRange(start + before.length, start + before.length);
      this.input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };

  boxes.ChoiceField = class {
    constructor(question, promptId) {
      const letter = (place) => String.fromCharCode("a".charCodeAt(0) + place);
      this.options = question.choices.map((_, place) =>
        element("input", { type: "radio", name: promptId, value: letter(place) }));
      const labels = question.choices.map((choice, place) => element("label", {}, this.options[place], choice));
      this.element = element("div", { class: "box-choices", role: "radiogroup", "aria-labelledby": promptId }, ...labels);
    }

    get text() {
      return this.options.find((option) => option.checked)?.value ?? "";
    }

    set text(text) {
      for (const option of this.options) option.checked = option.value === text;
    }
  };
})();
