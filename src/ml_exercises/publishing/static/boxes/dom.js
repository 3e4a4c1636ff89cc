// What the other scripts in this folder share. They are plain scripts, since a page in a folder cannot load modules.
window.boxes = (() => {
  const folder = new URL(".", document.currentScript.src);

  // A string among the children becomes a text node, so nothing that passes through here is read as markup.
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function button(className, label, action) {
    const made = element("button", { type: "button", class: className }, label);
    made.addEventListener("click", action);
    return made;
  }

  const formula = (tex) => element("span", { class: "math" }, `\\(${tex}\\)`);

  // A page in a folder cannot fetch either, so each file of data is a script that hands its content to `deliver`.
  const delivered = new WeakMap();
  const deliver = (content) => delivered.set(document.currentScript, content);
  const loading = new Map();

  function load(file) {
    if (!loading.has(file)) {
      const script = element("script", { src: new URL(file, folder) });
      const content = new Promise((resolve, reject) => {
        script.onload = () => resolve(delivered.get(script));
        script.onerror = () => {
          loading.delete(file);  // the next use tries again
          reject(new Error(`${file} could not be loaded`));
        };
      });
      loading.set(file, content);
      document.head.append(script);
    }
    return loading.get(file);
  }

  return { folder, element, button, formula, deliver, load };
})();
