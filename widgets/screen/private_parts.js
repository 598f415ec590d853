// All that our widgets use of anywidget's and ipywidgets' insides, which no release promises to keep.
// Should they move, a widget still works, but cannot tell that its kernel has gone.

// Calls `changed` with true when the kernel is out of reach, and with false when it is back.
function watchKernel(model, changed, signal) {
  const kernel = model.widget_manager?.kernel;
  let ended = false;
  const look = () => {
    ended ||= ["dead", "restarting", "autorestarting", "terminating"].includes(kernel.status) || kernel.isDisposed;
    changed(ended || kernel.connectionStatus !== "connected");
  };
  for (const source of [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed]) {
    source?.connect(look);
    signal.addEventListener("abort", () => source?.disconnect(look));
  }
}

// anywidget 0.11 gives a widget's script two seconds to load. On a busy computer the widget then appears all the same,
// but anywidget drops whatever Python sends it. Once it is drawn nothing is left to wait for, so ipywidgets' own handler
// can have the messages. Scripts get only a stand-in for the model, whose events name the real one.
function hearWithoutDelay(model) {
  if (!model.widget_manager) return;
  model.on("change:_found", (real) => {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(real))._handle_comm_msg;
    if (plain) real.comm?.on_msg(plain.bind(real));
  });
  model.set("_found", true);
}
