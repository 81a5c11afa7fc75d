/** Opens "What do I do now?" at the panel that suits the moment. */

import { all, one } from "../dom.js";
import { onSheetOpened } from "../sheets.js";
import { mustChoose, phaseOf, roundOf } from "./game.js";
import { store } from "./storage.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
function situationOf(game) {
  const phase = phaseOf(game);
  if (phase === "out") return "out";
  if (mustChoose(game) || roundOf(game).kind !== "normal") return "forced";
  if (phase === "lifted") return game.count < game.lastHand.length ? "losing" : "challenging";
  if (game.count === 1) return "one_die";
  return phase === "covered" ? "raising" : "opening";
}

export function mountHelp() {
  onSheetOpened("what-now", () => {
    const { game } = store.state;
    if (!game) return;
    for (const panel of all("[data-situation]")) {
      panel.toggleAttribute("open", panel.dataset.situation === situationOf(game));
    }
    one("[data-situation][open]").scrollIntoView({ block: "nearest" });
  });
}
