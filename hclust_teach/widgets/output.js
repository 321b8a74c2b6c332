// Turns each picture that is waiting into a player. No ids, so any number can share a page.
for (const host of document.querySelectorAll(".hct-output[data-scene]")) {
  const packed = host.dataset.scene;
  delete host.dataset.scene;
  host.style.width = "100%";
  const player = new Player(host);
  player.root.append(make("style", { textContent: STYLE_SHEET }));
  player.load(packed);
}
