// The worker in which a pupil's answers run. See cardgames/marking/browser_judge.py.

import { limitMemory, startPython } from "./python.js";

const START = `
import json
import on_demand
from cardgames.marking.browser_judge import outcome_of

def judge(job, on_progress):
    failures = on_demand.NotFetched.count
    outcome = outcome_of(json.loads(job), on_progress)
    return json.dumps(outcome if on_demand.NotFetched.count == failures else "unloaded")

judge`;

const LONG_WAIT_MS = 2000;
let python, request, hasWaited;
limitMemory();

// A slow network must not count as slow code.
function offTheClock(fetch) {
  const start = performance.now();
  postMessage({ isFetching: true });
  const fetched = fetch();
  postMessage({ request });
  hasWaited ||= performance.now() - start > LONG_WAIT_MS;
  return fetched;
}

onmessage = async ({ data }) => {
  if (!python) return void (python = startPython(data, offTheClock).then((pyodide) => pyodide.runPython(START)).catch(() => null));
  const judge = await python;
  if (!judge) return postMessage({ outcome: "unloaded" });
  try {
    const run = () => JSON.parse(judge(JSON.stringify(data), (now) => postMessage({ request: (request = now) })));
    request = hasWaited = undefined;
    const outcome = run();
    postMessage({ outcome: hasWaited && outcome !== "unloaded" ? run() : outcome }); // A check has a clock of its own.
  } catch {
    postMessage({ hasCrashed: true });
  }
};
