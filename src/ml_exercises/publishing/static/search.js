// The search page. publishing/search.py writes the index: sections, each with its headings and passages.
(() => {
  const FORMULA = "\x1f"; // a text's odd pieces between these are TeX
  const SNIPPET = 110; // characters on each side of the match
  const MOST = 60;
  const COMMON = new Set("a an and are as by do does for how in is it of on or the to what why with".split(" "));
  const ENDING = /(?<=.{4})(ations?|ities|ity|ing|ies|ed|es|e|(?<!s)s|y)$/;

  // Capitals, accents and the choice between -ize and -ise do not count.
  const plain = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("iz", "is");
  const wordsOf = (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const proseOf = (text) => text.split(FORMULA).filter((_, k) => k % 2 === 0).join(" ");

  function stemsOf(query) {
    const words = wordsOf(query.replace(/['’]s\b/g, "")).map(plain);
    const telling = words.filter((word) => !COMMON.has(word));
    return [...new Set((telling.length ? telling : words).map((word) => word.replace(ENDING, "")))];
  }

  const fits = (word, stem) => (stem.length < 3 ? plain(word) === stem : plain(word).startsWith(stem));
  const matching = (text, stems) => wordsOf(proseOf(text)).filter((word) => stems.some((stem) => fits(word, stem)));
  const stemsIn = (words, stems) => stems.filter((stem) => words.some((word) => fits(word, stem))).length;

  // A section is a result if it holds every word. Its best passage is the one that holds most of them.
  function resultFor(section, stems) {
    const passages = section.passages.map(([anchor, text]) => ({ anchor, text, words: matching(text, stems) }));
    const words = passages.flatMap((passage) => passage.words);
    if (stemsIn(words, stems) < stems.length) return [];
    const best = passages.reduce((a, b) => (stemsIn(b.words, stems) > stemsIn(a.words, stems) ? b : a));
    const inHeading = best.text === section.headings.at(-1);
    const together = stemsIn(best.words, stems) / stems.length;
    const score = 10 * together + 4 * inHeading + 2 * !section.folded + Math.log(words.length);
    return [{ section, best, inHeading, score }];
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // A text as words, the gaps between them, and whole formulas.
  function tokensOf(text) {
    return text.split(FORMULA).flatMap((piece, k) => {
      if (k % 2) return [{ tex: piece, length: 8 }];
      return piece.split(/([\p{L}\p{M}\p{N}]+)/u).map((word) => ({ word, length: word.length }));
    });
  }

  function shown(tokens, matches) {
    return tokens.map(({ tex, word }) => {
      if (tex) return element("span", { className: "math" }, `\\(${tex}\\)`);
      return matches.includes(word) ? element("mark", {}, word) : word;
    });
  }

  function snippet({ text, words }) {
    const tokens = tokensOf(text);
    let start = tokens.findIndex((token) => words.includes(token.word));
    let end = start + 1;
    for (let room = SNIPPET; start > 0 && room > 0; ) room -= tokens[--start].length;
    for (let room = SNIPPET; end < tokens.length && room > 0; ) room -= tokens[end++].length;
    return [start > 0 ? "… " : "", ...shown(tokens.slice(start, end), words), end < tokens.length ? " …" : ""];
  }

  function entryFor({ section, best, inHeading }) {
    const [page, ...headings] = section.headings;
    const words = [...new Set(best.words)];
    // Sphinx's own script marks the words of ?highlight= on the page.
    const href = `${section.page}?${new URLSearchParams({ highlight: words.join(" ") })}#${best.anchor}`;
    const title = headings.slice(-2).join(" › ").replace(/^The exercise › /, "") || page;
    const entry = element("li", {}, element("a", { href }, ...shown(tokensOf(title), words)));
    if (headings.length) entry.append(element("small", {}, ...shown(tokensOf(page), [])));
    if (inHeading) return entry;
    if (section.folded) entry.append(element("p", { className: "unquoted" }, "Not quoted, as it may give an answer away."));
    else entry.append(element("p", {}, ...snippet(best)));
    return entry;
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const field = document.querySelector("article input[type=search]");
  field.value = query;
  const stems = stemsOf(query);
  if (!stems.length) return field.focus();

  const results = window.searchIndex.flatMap((section) => resultFor(section, stems)).sort((a, b) => b.score - a.score);
  const count = results.length === 1 ? "1 section holds" : `${results.length} sections hold`;
  document.getElementById("search-status").textContent = results.length
    ? `${count} “${query}”.${results.length > MOST ? ` These are the best ${MOST}.` : ""}`
    : `No section holds “${query}”. Try fewer words, or the index of terms.`;
  const list = document.getElementById("search-results");
  list.append(...results.slice(0, MOST).map(entryFor));
  window.book.typeset(list);
})();
