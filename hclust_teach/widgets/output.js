// Turns each picture that is waiting into a player. No ids, so any number can share a page.
for (const host of document.querySelectorAll(".hct-output[data-scene]")) {
  const packed = host.dataset.scene;
  delete host.dataset.scene;
  host.style.width = "100%";
  new Player(host).load(packed);
}
