// From a folder, a browser ignores a link's `download` and shows the notebook's JSON. Each notebook has a twin,
// NAME.ipynb.js, which hands its text to `save`.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[download][href$=".ipynb"]');
  if (!link || location.protocol !== "file:") return;
  event.preventDefault();
  const twin = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
  twin.save = (text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
    twin.remove();
  };
  document.head.append(twin);
});
