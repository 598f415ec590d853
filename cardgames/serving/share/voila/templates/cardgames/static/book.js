// Voila calls these while a page loads. Ours shows its text at once, so they have nothing to do.
window.voila_heartbeat = window.voila_finish = () => {};

// A page brought back by the Back button has already ended its kernel.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

// ipywidgets 8.1 looks for a widget for two seconds. If the widget arrives just as that time ends, it shows
// "model not found" for good. Told that the widgets are still coming, it tries again at the next `restored`.
const hooking = setInterval(() => {
  const manager = window.jupyterapp?.widgetManager;
  if (!manager) return;
  clearInterval(hooking);
  const again = () => setInterval(() => manager.restored.emit(), 1000);
  const once = () => (manager.restored.disconnect(once), again());
  if (manager.restoredStatus) again();
  else manager.restored.connect(once);
  Object.defineProperty(manager, "restoredStatus", { value: false });
}, 50);
