/** The table's rules on the page: their switches, their summary, and the texts that follow them. */

import { onChoice, oneOf, setChoice, setFlags, setTexts } from "./dom.js";
import { diceNeededForSpotOn, FULL_CUP, hasSpares } from "./rules.js";
import { CHOICES, codeOf, nearestRuleSet, RULE_SETS, RULES } from "./table.js";

/** @import { RuleSet, Table } from "./table.js" */

/** @param {Table} table */
export function showRules(table) {
  const { name, differences } = nearestRuleSet(table);
  setFlags({
    ...table,
    ...oneOf(Object.keys(RULE_SETS), name),
    ...Object.fromEntries(RULES.map((rule) => [`${rule}Differs`, differences.includes(rule)])),
    houseRules: differences.length,
    spotOnAlways: table.spotOn === "always",
    withSpares: hasSpares(table),
    openOrClosedRounds: table.forcedRounds === true,
    palificoRounds: table.forcedRounds === "palifico",
  });
  setTexts({
    players: table.players,
    startingDice: FULL_CUP * table.players,
    spotOnDice: diceNeededForSpotOn(table.players),
  });
  setChoice("ruleSet", differences.length ? "" : name);
  for (const rule of RULES) setChoice(rule, codeOf(table, rule));
}

/** @param {(changes: Partial<Table>) => void} handle */
export function onRuleChange(handle) {
  onChoice("ruleSet", ({ value }) => handle(RULE_SETS[/** @type {RuleSet} */ (value)]));
  for (const rule of RULES) {
    onChoice(rule, ({ value }) => handle({ [rule]: CHOICES[rule][Number(value)] }));
  }
}
