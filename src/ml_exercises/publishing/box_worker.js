// The end of the program that box_runtime.py puts together: Brython, the judge and BRIDGE come before it.
const judge = __BRYTHON__.runPythonSource(BRIDGE);
const reply = __BRYTHON__.pyobj2jsobj(__BRYTHON__.$getattr(judge, "reply"));

self.onmessage = ({ data: { id, action, data, text } }) => {
  self.postMessage({ id, verdict: reply(action, data, text) });
};
