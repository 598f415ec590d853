// Gives pupils' answers to judge.js, one job at a time. Ending that worker stops any loop, and touches no game.

export function judging(assets, seconds, tell) {
  const waiting = [];
  let worker, isUsed, clock, request;

  function warmUp() {
    if (worker) return;
    worker = new Worker(new URL("judge.js", import.meta.url), { type: "module" });
    worker.postMessage(assets);
    worker.onerror = () => cutShort("crashed");
    worker.onmessage = ({ data }) => {
      if (data.outcome) return finish(data.outcome);
      if (data.hasCrashed) return cutShort("crashed");
      clearInterval(clock);
      ({ request } = data);
      let left = seconds; // Counted one by one, since a phone may fall asleep.
      if (request) clock = setInterval(() => --left || cutShort("timeout"), 1000);
    };
  }

  function endWorker() {
    if (worker) worker.onmessage = worker.onerror = null;
    worker = isUsed = worker?.terminate();
  }

  function next() {
    request = clearInterval(clock);
    if (!waiting.length) return;
    if (isUsed && waiting[0].isFinal) endWorker();
    warmUp();
    isUsed = true;
    worker.postMessage(waiting[0]);
  }

  // As the marker does, go on in a new Python without the request that took this one down.
  function cutShort(why) {
    const [job] = waiting;
    if (!job || !request || job.cutShort?.[request]) return finish("unloaded");
    job.cutShort = { ...job.cutShort, [request]: why };
    endWorker();
    next();
  }

  // A word in place of an outcome says why there is none.
  function finish(outcome) {
    if (typeof outcome === "string") endWorker();
    const job = waiting.shift();
    next();
    if (job) tell(job.id, outcome);
  }

  function judge(job) {
    if (waiting.push(job) === 1) next();
  }

  function stop(id) {
    const place = waiting.findIndex((job) => job.id === id);
    if (place === 0) finish("stopped");
    if (place > 0) tell(waiting.splice(place, 1)[0].id, "stopped");
  }

  return { warmUp, judge, stop };
}
