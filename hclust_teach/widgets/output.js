// Turns each picture that is waiting into a player. No ids, so any number can share a page.
// Outputs that were saved by another release bring their own script, and are left to it.
for (const host of document.querySelectorAll(`.hct-output[data-player="${EDITION}"][data-beats]`)) {
  const packed = host.dataset.beats;
  delete host.dataset.beats;
  new Player(host).load(packed);
  // marimo puts each output in a frame, which it measures before the player is there.
  const frame = window.frameElement;
  if (frame?.srcdoc) new ResizeObserver(() => (frame.style.height = `${document.documentElement.offsetHeight + 4}px`)).observe(host);
}
