// A saved page. Its address holds the method and the step, as in #method=ward&step=3.
let method;
const player = new Player(document.querySelector("main"), remember);
player.pace = PAGE.pace;

function remember() {
  const place = new URLSearchParams(method ? { method, step: player.step } : { step: player.step });
  history.replaceState(null, "", `#${place}`);
}

function choose(wanted, step) {
  method = Object.hasOwn(PAGE.scenes, wanted) ? wanted : PAGE.method;
  player.menu("Method", PAGE.titles, method, (choice) => choose(choice, player.step).then(remember));
  return player.load(PAGE.scenes[method], () => step);
}

function follow() {
  const place = new URLSearchParams(location.hash.slice(1));
  return choose(place.get("method"), Math.max(0, parseInt(place.get("step") ?? PAGE.step) || 0));
}

addEventListener("hashchange", follow);
follow().then(() => player.root.focus({ preventScroll: true, focusVisible: false }));
