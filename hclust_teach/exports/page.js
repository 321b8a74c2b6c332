// A saved page. Its address holds the method and the place, as in #method=ward&step=3.

/* global PAGE */
import { addressOf, placeIn, showAddress } from "../player/address.js";
import { make, required } from "../player/dom.js";
import { Player } from "../player/player.js";
/** @import { Place } from "../player/player.js" */

let method = PAGE.method;
const host = required(document.querySelector("div"));
const player = new Player(host, () => remember());
const alarm = make("div", { className: "hct-alarm", role: "alert" });
player.find("top").after(alarm);
player.pace = PAGE.pace;

function remember() {
  showAddress(addressOf(method && `method=${encodeURIComponent(method)}`, player.place));
}

/**
 * Why the page can't show a method that an address names.
 * @param {string} typed
 * @param {string | undefined} named
 */
function refusal(typed, named) {
  const reason = named
    ? `${PAGE.menu[named].text} is not on this page`
    : `There is no method "${typed}"`;
  return `${reason}. This is ${PAGE.menu[PAGE.method].text}.`;
}

/**
 * @param {string} typed A method in any of its spellings, or "" for the page's own.
 * @param {Place} place
 */
function choose(typed, place) {
  const key = typed.toLowerCase().replace(/[ _.-]/g, "");
  const named = Object.hasOwn(PAGE.spellings, key) ? PAGE.spellings[key] : undefined;
  method = named && named in PAGE.scenes ? named : PAGE.method;
  alarm.textContent = typed && method && method !== named ? refusal(typed.slice(0, 40), named) : "";
  player.menu("Method", PAGE.menu, method, async (choice) => {
    await choose(choice, player.place);
    remember();
  });
  return player.load(PAGE.scenes[method], () => place);
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  return choose(address.get("method") ?? "", placeIn(address, PAGE.step));
}

addEventListener("hashchange", follow);
follow().then(() => player.root.focus({ preventScroll: true, focusVisible: false }));
