/** The shared screen. */

import { all, byId, currentStage } from "../room/dom.js";
import { rehearse } from "../room/music.js";
import { openRoom } from "../room/room.js";
import { isAudible, playSting, setTune, whenAudibilityChanges } from "../room/sound.js";
import { offerReadingAloud, readAloud } from "./speech.js";

const SMALLEST_FIT = 0.4;
const FIT_STEP = 0.94;
const IDLE_MS = 4000;

let size = 1;

/**
 * Nobody scrolls a television, so everything shrinks until long answers fit.
 * @param {boolean} mayGrow Only for a new picture, since each try lays the whole page out again.
 */
function fit(mayGrow) {
  const resize = (/** @type {number} */ to) => {
    size = to;
    document.documentElement.style.setProperty("--fit", `${size}`);
  };
  if (mayGrow) resize(1);
  while (size > SMALLEST_FIT && document.body.offsetHeight > innerHeight + 1) {
    resize(size * FIT_STEP);
  }
}

/** What is on the stage: the phase, and within a reveal or finale the card or award. */
function picture() {
  const stage = currentStage();
  return `${stage.dataset.region} ${stage.className} ${all(stage, ".is-over").length}`;
}

function offerFullScreen() {
  const button = byId("full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

function hideButtonsWhileIdle() {
  let timer = 0;
  function wake() {
    document.body.classList.remove("is-idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("is-idle"), IDLE_MS);
  }
  addEventListener("pointermove", wake);
  addEventListener("keydown", wake);
  wake();
}

function isThinkingTime() {
  const { phase, paused } = currentStage().dataset;
  return (phase === "writing" || phase === "voting") && paused === undefined;
}

function tune() {
  if (isThinkingTime()) return currentStage().dataset.stakes === "3" ? "suspense" : "thinking";
}

openRoom((outbox) => {
  /** Tells the room of this screen. Phones stay quiet while it reports sound in every round. */
  const reportSound = () => outbox.send({ action: "watch", sound: `${isAudible()}` });

  let fitted = "";
  /** @type {HTMLElement | undefined} */
  let introduced;
  byId("start-show").hidden = false;
  // Any click allows sound. Without a loudspeaker, Firefox never reports that it has begun.
  addEventListener("click", () => byId("start-show").toggleAttribute("hidden", true));
  whenAudibilityChanges(() => {
    rehearse();
    setTune(tune());
    reportSound();
  });
  return {
    onChange() {
      const unknown = byId("unknown-screen");
      if (!unknown.hidden && unknown !== introduced) reportSound();
      introduced = unknown;
      setTune(tune());
      fit(fitted !== picture());
      fitted = picture();
    },
    onNewPhase(stage) {
      const { phase } = stage.dataset;
      if (phase === "writing" && isAudible()) reportSound();
      const selector = phase === "writing" ? "[data-question]" : ".option-text";
      readAloud(isThinkingTime() ? all(stage, selector) : []);
    },
    onLastSeconds: (secondsLeft) => playSting(secondsLeft ? "tick" : "hurry"),
    onDue(parts) {
      const cards = parts.filter((part) => "read" in part.dataset);
      if (cards.length) readAloud(cards.flatMap((card) => all(card, "[translate]")));
    },
  };
});

offerReadingAloud();
offerFullScreen();
hideButtonsWhileIdle();
addEventListener("resize", () => fit(true));
document.fonts.ready.then(() => fit(true));
