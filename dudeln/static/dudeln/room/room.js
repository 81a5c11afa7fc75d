/** Brings a room's page to life. Without it, the same forms post and the page is reloaded. */

import { ignoreDoubleTaps } from "../../site/taps.js";
import { keepAwake } from "../../site/wake.js";
import { Connection } from "../connection/connection.js";
import { Outbox, sendFormsThrough } from "../connection/outbox.js";
import { hideIdlePanels, patchRegions } from "../connection/regions.js";
import { countDown } from "./countdown.js";
import { announce, forgetWhatIsGone } from "./cues.js";
import { byId, currentStage } from "./dom.js";
import { offerInvitations } from "./invite.js";
import { dismissReply, showBulletin, showReply, watchReplies } from "./replies.js";
import { welcomeNewcomers } from "./scoreboard.js";
import { playSting } from "./sound.js";
import { advanceTimeline } from "./timeline.js";

/**
 * What a phone and the shared screen do differently.
 * @typedef {object} Device
 * @property {() => void} onChange The page looks different.
 * @property {(stage: HTMLElement) => void} onNewPhase
 * @property {(secondsLeft: number) => void} onLastSeconds Each of the last ten, and 0.
 * @property {(parts: HTMLElement[]) => void} [onDue] The timeline has just shown these.
 * @property {(reply: HTMLElement) => boolean} [takesReply]
 */

/** @param {(outbox: Outbox, newOutbox: () => Outbox) => Device} makeDevice */
export function openRoom(makeDevice) {
  const { socket = "", csrf = "" } = byId("room").dataset;
  const connection = new Connection(socket, csrf, {
    onRegions(regions) {
      patchRegions(regions);
      refresh();
    },
    onReachable(isReachable) {
      byId("offline").hidden = isReachable;
    },
  });
  /** @type {() => Outbox} */
  const newOutbox = () =>
    new Outbox(connection, (reply) => device.takesReply?.(reply) || showReply(reply));
  const outbox = newOutbox();
  const device = makeDevice(outbox, newOutbox);
  let moment = "";

  /** @param {number} secondsPassed */
  function onTick(secondsPassed) {
    const { hasChanged, justDue } = advanceTimeline(secondsPassed);
    if (hasChanged) device.onChange();
    if (justDue.length) device.onDue?.(justDue);
  }

  /** Catches up with whatever the server has put on the page. */
  function refresh() {
    const stage = currentStage();
    const { phase, round, stakes, cue = "" } = stage.dataset;
    const latest = `${round} ${phase} ${cue}`;
    if (moment && moment !== latest) {
      dismissReply();
      announce(cue, stage.querySelector("[data-question]"));
      if (stage.querySelector(".act")) playSting(stakes === "3" ? "finale" : "act");
      else if (["choosing", "writing", "voting"].includes(`${phase}`)) playSting("round");
      device.onNewPhase(stage);
    }
    moment = latest;
    forgetWhatIsGone();
    hideIdlePanels();
    showBulletin();
    welcomeNewcomers();
    device.onChange();
    countDown(onTick, device.onLastSeconds);
    keepAwake(phase !== "lobby" && phase !== "finished");
  }

  ignoreDoubleTaps();
  sendFormsThrough(outbox);
  offerInvitations();
  watchReplies();
  refresh();
  connection.open();
}
