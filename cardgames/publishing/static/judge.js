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

let python;
limitMemory();

onmessage = async ({ data }) => {
  if (!python) return void (python = startPython(data).then((pyodide) => pyodide.runPython(START)).catch(() => null));
  const judge = await python;
  if (!judge) return postMessage({ outcome: "unloaded" });
  try {
    postMessage({ outcome: JSON.parse(judge(JSON.stringify(data), (request) => postMessage({ request }))) });
  } catch {
    postMessage({ hasCrashed: true });
  }
};
