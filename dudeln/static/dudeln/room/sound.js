/** Whether the page may make sound, and its way to the speakers. */

import { byId } from "./dom.js";
import * as music from "./music.js";
import { recall, remember } from "./storage.js";

/** @typedef {Parameters<typeof music.playSting>[1]} Sting */
/** @typedef {Parameters<typeof music.playTune>[1]} Tune */

const MUTED = "dudeln.muted";
const button = byId("sound");
const isScreen = document.body.classList.contains("shared-screen");

/** @type {AudioContext | undefined} */
let audio;
/** @type {{tune: Tune, stop: () => void} | undefined} */
let playing;
let isMuted = recall("localStorage", MUTED) === "true";
let onChange = () => {};

/**
 * Apple's devices mute a page in silent mode and do not tell it, unless its sound is "playback".
 * That stops other apps' music, so only an unmuted shared screen asks for it.
 */
function chooseSession() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession && isScreen) audioSession.type = isMuted ? "auto" : "playback";
}

/** @param {() => void} listener */
export function whenAudibilityChanges(listener) {
  onChange = listener;
}

/** Phones stay quiet while a shared screen plays the sound. */
export function isAudible() {
  const isQuiet = !isScreen && "isQuiet" in byId("quiet").dataset;
  return audio?.state === "running" && !isMuted && !isQuiet;
}

/** @param {Sting} name */
export function playSting(name) {
  if (audio && isAudible()) music.playSting(audio, name);
}

/** @param {Tune | undefined} wanted */
export function setTune(wanted) {
  const tune = isAudible() ? wanted : undefined;
  if (tune === playing?.tune) return;
  playing?.stop();
  playing = audio && tune && { tune, stop: music.playTune(audio, tune) };
}

/** Browsers let a page make sound only once it has been touched. Even silence takes battery. */
async function allowSound() {
  if (isMuted || audio?.state === "running") return;
  chooseSession();
  audio ??= new AudioContext();
  await audio.resume();
  onChange();
}

button.hidden = false;
button.setAttribute("aria-pressed", `${!isMuted}`);
button.addEventListener("click", async () => {
  isMuted = !isMuted;
  remember("localStorage", MUTED, `${isMuted}`);
  button.setAttribute("aria-pressed", `${!isMuted}`);
  chooseSession();
  await allowSound();
  playSting("join");
  onChange();
});
document.addEventListener("click", allowSound, { capture: true });
document.addEventListener("submit", allowSound, { capture: true });
