// The reader's work, in localStorage. docs/answer-boxes.md gives the format.
boxes.record = (() => {
  // The format's version is part of every key, so a later format's record is neither read nor overwritten.
  // Each answer and tick has a key of its own, so one tab never writes over what another has saved.
  const PREFIX = "ml-exercises/1/";
  const unsaved = new Map();  // what blocked or full storage has refused lasts as long as the page
  const events = new EventTarget();
  const announce = (kind, key) => events.dispatchEvent(new CustomEvent(kind, { detail: key }));

  function get(key) {
    try {
      return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key)) ?? {};
    } catch {
      return {};
    }
  }

  function set(key, entry) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(entry));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, entry);
    }
    announce("saved", key);
  }

  function storedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  const within = (start) => (key) => key.startsWith(start);
  const holds = (start) => [...storedKeys(), ...unsaved.keys()].some(within(start));

  function clear(start) {
    for (const key of storedKeys().filter(within(start))) localStorage.removeItem(PREFIX + key);
    for (const key of [...unsaved.keys()].filter(within(start))) unsaved.delete(key);
    announce("replaced", start);
  }

  // Calls `show(entry, true)` now, and `show(entry, false)` whenever another tab or a clearing changes the entry.
  function follow(key, show) {
    events.addEventListener("replaced", ({ detail }) => key.startsWith(detail) && show(get(key), false));
    try {
      show(get(key), true);
    } catch (error) {
      console.error(error);  // a damaged entry must not cost the page its other boxes
    }
  }

  function onAnyChange(listener) {
    for (const kind of ["saved", "replaced"]) events.addEventListener(kind, listener);
  }

  window.addEventListener("storage", ({ key }) => {
    if (key === null) announce("replaced", "");
    else if (key.startsWith(PREFIX)) announce("replaced", key.slice(PREFIX.length));
  });
  // A page that the Back button restores has missed those events.
  window.addEventListener("pageshow", ({ persisted }) => persisted && announce("replaced", ""));

  return { get, set, holds, clear, follow, onAnyChange, failing: () => unsaved.size > 0 };
})();
