/** The elements and attributes that a template depends on. */

import { Parser } from "htmlparser2";

/** @import { Use } from "./support.mjs" */

/** @type {(template: string) => Use[]} */
export function usesInMarkup(template) {
  /** @type {Use[]} */
  const uses = [];
  const html = template.replace(/\{[%{#].*?[%}#]\}/g, " ");
  const parser = new Parser({
    onopentag(tag, attributes) {
      const element = `html.elements.${tag}`;
      const line = html.slice(0, parser.startIndex).split("\n").length;
      const features = Object.entries(attributes).flatMap(([name, value]) => [
        `html.global_attributes.${name}`,
        `${element}.${name}`,
        `${element}.${name}.${value}`,
        `${element}.${name}_${value}`,
      ]);
      uses.push(...[element, ...features].map((feature) => ({ feature, line })));
    },
  });
  parser.end(html);
  return uses;
}
