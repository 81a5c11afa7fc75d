/** What the browser keeps of the cup, and how it is read back. */

import { areCounts, areDice, areFlags, isTable } from "../checks.js";
import { FULL_CUP } from "../rules.js";
import { DEFAULT_TABLE } from "../table.js";
import { KINDS, OUTCOMES, TAPS } from "./game.js";
import { SENSITIVITIES } from "./shake.js";
import { upgradeFromVersion1 } from "./upgrade.js";

/**
 * @import { Roller } from "../dice.js"
 * @import { Table } from "../table.js"
 * @import { Game, Hand, Round } from "./game.js"
 * @import { Sensitivity } from "./shake.js"
 * @import { SavedV1 } from "./upgrade.js"
 *
 * @typedef {object} Saved
 * @property {2} version
 * @property {Table} table The rules for the next game.
 * @property {Game | null} game
 * @property {boolean} playing False on the set-up screen, where the last game can be resumed.
 * @property {boolean} sound
 * @property {boolean} vibration
 * @property {Sensitivity} sensitivity
 */

/** @type {Saved} */
const FRESH = {
  version: 2,
  table: DEFAULT_TABLE,
  game: null,
  playing: false,
  sound: true,
  vibration: true,
  sensitivity: "normal",
};

/** @type {(round: Round, table: Table) => boolean} */
function isRound(round, table) {
  const { myDice, diceOnTable, after } = round;
  return (
    areCounts(round.number, myDice, diceOnTable, round.spares, round.forcedIn, round.rerolls) &&
    myDice <= Math.min(FULL_CUP, diceOnTable) &&
    diceOnTable <= FULL_CUP * table.players &&
    KINDS.includes(round.kind) &&
    (after === null || OUTCOMES.includes(after))
  );
}

/** @type {(hand: Hand) => boolean} */
const isHand = ({ dice, seenIn, lifted }) =>
  dice.length === FULL_CUP &&
  areDice(dice) &&
  areFlags(lifted) &&
  (seenIn === null || KINDS.includes(seenIn));

/** @type {(game: Game) => boolean} */
const isGame = ({ table, round, past, hands }) =>
  isTable(table) &&
  isRound(round, table) &&
  past.every(({ tap, before }) => TAPS.includes(tap) && isRound(before, table)) &&
  hands instanceof Object &&
  Object.values(hands).every(isHand);

/** @type {(saved: Saved) => boolean} */
const isSaved = (saved) =>
  saved.version === FRESH.version &&
  isTable(saved.table) &&
  areFlags(saved.playing, saved.sound, saved.vibration) &&
  Object.keys(SENSITIVITIES).includes(saved.sensitivity) &&
  (saved.game === null ? !saved.playing : isGame(saved.game));

/**
 * What was stored, or a fresh start if that is missing or damaged.
 * @type {(stored: unknown, roller: Roller) => Saved}
 */
export function restore(stored, roller) {
  try {
    const found = /** @type {Saved | SavedV1} */ (stored);
    const saved = found.version === 1 ? upgradeFromVersion1(found, roller) : found;
    return isSaved(saved) ? saved : FRESH;
  } catch {
    return FRESH;
  }
}
