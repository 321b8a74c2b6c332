// Turns each picture that is waiting into a player. No ids, so any number can share a page.
// Outputs that were saved by another release bring their own script, and are left to it.
for (const host of document.querySelectorAll(`.hct-output[data-player="${EDITION}"][data-beats]`)) {
  const packed = host.dataset.beats;
  delete host.dataset.beats;
  host.style.width = "100%";
  new Player(host).load(packed);
}
