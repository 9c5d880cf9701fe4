// The renderer that every live screen uses: Preact, with htm in place of a build step.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export * from "../vendor/hooks.js";
export { createContext, Fragment, h, render } from "../vendor/preact.js";

export const html = htm.bind(h);

/** `classes("card", { picked: true })` is "card picked". */
export function classes(...parts) {
  const names = parts.flatMap((part) =>
    part && typeof part === "object" ? Object.keys(part).filter((name) => part[name]) : part,
  );
  return names.filter(Boolean).join(" ");
}

/** What a template passed with `json_script`. */
export function pageData(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
