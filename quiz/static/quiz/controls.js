// The teacher's controls that are the same on the console and on the projector.
import * as hall from "/static/hall/controls.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Press } from "/static/hall/keys.js";
import { isInTurn } from "./phrases.js";

export function Undo({ view, offer, act }) {
  const labels = {
    draw: gettext("Undo the draw"),
    replace: gettext("Undo the replacement"),
    spin: gettext("Undo the spin"),
    skip: gettext("Undo the skip"),
    read: gettext("Undo the reading"),
    right: gettext("Undo “right”"),
    wrong: gettext("Undo “wrong”"),
    end: gettext("Undo the ending"),
  };
  return html`<${hall.Undo} label=${labels[view.undoes]} ...${{ offer, act }} />`;
}

export function Uneven({ view: { asked_more: group } }) {
  if (group === null) return null;
  const text = gettext("Group %(group)s has asked once more than the other.");
  return html`<p class="notice warning">${format(text, { group })}</p>`;
}

export function End({ view, scene, offer, act }) {
  return html`
    <${hall.End} label=${gettext("End the quiz")} question=${gettext("End the quiz?")} ...${{ offer, act }}>
      <${Uneven} view=${view} />
      ${isInTurn(scene) && html`<p class="notice warning">${gettext("The turn being played will not count.")}</p>`}
      <p>${gettext("You can undo this until you make the marks final.")}</p>
    <//>`;
}

/** Gives [button, dialog]: the dialog has to show even where the button is hidden. */
export function useSkip({ view, offer, act }, style) {
  const [isAsking, setAsking] = useState(false);
  const skip = offer("skip");
  const button = html`
    <${Press} class=${style} hotkey="s" action=${skip} act=${view.terms_left ? act : () => setAsking(true)}>
      ${gettext("Skip this term")}
    <//>`;
  const dialog = html`
    <${hall.Ending} question=${gettext("End the quiz?")} action=${skip} act=${act} onClose=${() => setAsking(false)}>
      <p>${gettext("This is the last term, so skipping it ends the quiz.")}</p>
      <${Uneven} view=${view} />
    <//>`;
  return [button, isAsking && skip && dialog];
}

/** The offers to begin: one when birth dates say who is youngest, and otherwise four. */
export const beginnings = (view, offer) =>
  view.representatives.flatMap((two, group) =>
    two.map((youngest) => ({ group, begin: offer("begin", { youngest }) })).filter((s) => s.begin),
  );

export const useSimulation = (live, isOn) =>
  hall.useSimulation(live, `${live.scene.phase} ${live.scene.only_group}`, isOn);
