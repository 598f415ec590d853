// The worker in which a page's widgets live, or an example that a reader has changed. See widgets/edition/page.py.

import { limitMemory, startPython } from "./python.js";

const START = `
import json
from widgets.edition import stand_ins
stand_ins.install()
from widgets.edition.page import Page

def start(opening, post):
    opening, kind = json.loads(opening), Page
    if "cells" in opening["plan"]:
        from chapters.examples import Examples as kind
    page = kind(post=lambda message: post(json.dumps(message)), **opening)
    return lambda request: page.turn(json.loads(request))

start`;

let python, turn;

// The first message says where Python is, the second which page this is, and each of the rest is a request.
onmessage = async ({ data }) => {
  try {
    if (!python) return void (python = startPython(data).then((pyodide) => pyodide.runPython(START))).catch(() => {});
    if (turn) return turn(JSON.stringify(data));
    if (data.plan.cells) limitMemory();
    turn = (await python)(JSON.stringify(data), (message) => postMessage(JSON.parse(message)));
    postMessage({ chores: 0 });
  } catch (error) {
    postMessage({ broken: String(error), isTheCodes: Boolean(turn) });
  }
};
