import { byId, currentStage } from "./dom.js";

const TICK_MS = 100;
const LAST_SECONDS = 10;

let endsAt = 0;
let timer = 0;

/**
 * Counts down from the time that the server says is left, so the device's clock does not matter.
 * @param {(secondsPassed: number) => void} onTick
 * @param {(secondsLeft: number) => void} onLastSeconds Once for each, of writing and voting.
 */
export function countDown(onTick, onLastSeconds) {
  clearTimeout(timer);
  const element = byId("countdown");
  const { dataset } = element;
  if (dataset.left) endsAt = performance.now() + Number(dataset.left) * 1000;
  delete dataset.left;
  const [bar, number] = [element.querySelector("progress"), element.querySelector("b")];
  if (!bar || !number) return onTick(0);

  const left = Math.max(0, endsAt - performance.now()) / 1000;
  bar.value = left;
  const seconds = `${Math.ceil(left)}`;
  if (number.textContent !== seconds) number.textContent = seconds;
  onTick(bar.max - left);
  const { phase } = currentStage().dataset;
  const isUrgent = left <= LAST_SECONDS && (phase === "writing" || phase === "voting");
  element.classList.toggle("is-urgent", isUrgent);
  if (isUrgent && dataset.told !== seconds) {
    dataset.told = seconds;
    onLastSeconds(Number(seconds));
  }
  if (left > 0) {
    timer = setTimeout(() => countDown(onTick, onLastSeconds), Math.min(TICK_MS, left * 1000));
  }
}
