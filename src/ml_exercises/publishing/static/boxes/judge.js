// Asks the Python judge, which runs in a worker so that typing and scrolling never wait for it.
boxes.judge = (() => {
  const PATIENCE = 30_000;  // ms; far past any verdict on a slow phone
  const waiting = new Map();
  let started = null;
  let asked = 0;

  function stop(worker, reason) {
    worker.terminate();
    started = null;
    for (const { reject } of waiting.values()) reject(new Error(reason));
  }

  async function launch() {
    const program = await boxes.load(boxes.chapter.runtime);
    // A page in a folder can start a worker from a blob, but not from a file.
    const worker = new Worker(URL.createObjectURL(new Blob([program], { type: "text/javascript" })));
    worker.onerror = ({ message }) => stop(worker, message);
    worker.onmessage = ({ data }) => waiting.get(data.id)?.resolve(data.verdict);
    return worker;
  }

  function start() {
    started ??= launch().catch((error) => {
      started = null;
      throw error;
    });
    return started;
  }

  // `action` is "preview" or "check". The promise is rejected if the judge cannot be loaded, fails or hangs.
  async function ask(action, question, text) {
    const worker = await start();
    const id = ++asked;
    const timer = setTimeout(() => stop(worker, "The judge did not answer"), PATIENCE);
    try {
      return await new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        worker.postMessage({ id, action, data: question.data, text });
      });
    } finally {
      clearTimeout(timer);
      waiting.delete(id);
    }
  }

  return { ask, warmUp: () => start().catch(() => {}) };  // a check will try again, and report a failure
})();
