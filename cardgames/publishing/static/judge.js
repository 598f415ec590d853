// The worker in which a pupil's code runs. See cardgames/exercises/browser_judge.py.

import { startPython } from "./python.js";

const MOST_BYTES = 512 * 2 ** 20;
const BEAT_MS = 200;
const START = `
import json
from cardgames.exercises.browser_judge import outcome_of
lambda request, on_call: json.dumps(outcome_of(json.loads(request), on_call))`;

// Code that fills the memory gets a MemoryError, before a phone closes the whole page.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + Number(pages) * 2 ** 16 > MOST_BYTES) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

let python, lastBeat;

function beat() {
  if (performance.now() - lastBeat < BEAT_MS) return;
  lastBeat = performance.now();
  postMessage({ beat: true });
}

onmessage = async ({ data }) => {
  if (!python) return void (python = startPython(data).then((pyodide) => pyodide.runPython(START), () => null));
  const judge = await python;
  if (!judge) return postMessage({ outcome: "unloaded" });
  lastBeat = -Infinity;
  beat();
  try {
    postMessage({ outcome: JSON.parse(judge(JSON.stringify(data), beat)) });
  } catch {
    postMessage({ outcome: "crashed" });
  }
};
