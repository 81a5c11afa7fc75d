/** A player's page. */

import { AnswerField } from "./answer.js";
import { callToStage } from "./attention.js";
import { Chat } from "./chat.js";
import { announce, vibrate } from "./cues.js";
import { all, byId, currentStage } from "./dom.js";
import { markShortView } from "./keyboard.js";
import { openRoom } from "./room.js";
import { playSting } from "./sound.js";

const HURRY_SECONDS = 5;

const { code = "", hurry = "" } = byId("room").dataset;

function owesMove() {
  const stage = currentStage();
  const hasMoved = all(stage, ".if-stored, .may-like").length > 0;
  return !hasMoved && stage.querySelector("form") !== null;
}

markShortView();

openRoom((outbox, newOutbox) => {
  const chat = new Chat(code, newOutbox());
  const answerField = new AnswerField(code, outbox);
  let standing = byId("door").dataset.standing;
  let wasHurried = false;
  let mayFocusAnswer = true;
  return {
    onChange() {
      answerField.adopt(mayFocusAnswer);
      chat.adopt();
      if (standing !== byId("door").dataset.standing) scrollTo({ top: 0 });
      standing = byId("door").dataset.standing;
    },
    onNewPhase() {
      wasHurried = false;
      vibrate([80]);
      mayFocusAnswer = callToStage();
    },
    onLastSeconds(secondsLeft) {
      if (secondsLeft === 0) answerField.sendUnsent();
      if (secondsLeft > HURRY_SECONDS || wasHurried || !owesMove()) return;
      wasHurried = true;
      announce(hurry);
      vibrate([60, 60, 60]);
      playSting("hurry");
    },
    onDue(parts) {
      if (parts.some((part) => part.closest(".news"))) vibrate([40]);
    },
    takesReply: (reply) => answerField.takeSuggestion(reply),
  };
});
