// The teacher's controls that are the same on the console and on the projector.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Press } from "./keys.js";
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
  return html`
    <${Press} hotkey="z" action=${offer("undo")} act=${act} stays>${labels[view.undoes] ?? gettext("Undo")}<//>`;
}

export function Uneven({ view: { asked_more: group } }) {
  if (group === null) return null;
  const text = gettext("Group %(group)s has asked once more than the other.");
  return html`<p class="notice warning">${format(text, { group })}</p>`;
}

export function End({ view, scene, offer, act }) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const end = async (action) => (await act(action)) && close();
  return html`
    <${Press} class="danger" action=${offer("end")} act=${() => setAsking(true)}>${gettext("End the quiz")}<//>
    ${
      isAsking &&
      html`<${Dialog} title=${gettext("End the quiz?")} onClose=${close}>
        <${Uneven} view=${view} />
        ${isInTurn(scene) && html`<p class="notice warning">${gettext("The turn being played will not count.")}</p>`}
        <p>${gettext("You can undo this until you make the marks final.")}</p>
        <div class="row">
          <${Press} class="primary" action=${offer("end")} act=${end}>${gettext("End it now")}<//>
          <button onClick=${close}>${gettext("Keep playing")}</button>
        </div>
      <//>`
    }`;
}

/** Gives [button, dialog]: the dialog has to show even where the button is hidden. */
export function useSkip({ view, offer, act }, style) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const skip = offer("skip");
  const confirm = async (action) => (await act(action)) && close();
  const button = html`
    <${Press} class=${style} hotkey="s" action=${skip} act=${view.terms_left ? act : () => setAsking(true)}>
      ${gettext("Skip this term")}
    <//>`;
  const dialog = html`<${Dialog} title=${gettext("End the quiz?")} onClose=${close}>
        <p>${gettext("This is the last term, so skipping it ends the quiz.")}</p>
        <${Uneven} view=${view} />
        <div class="row">
          <${Press} class="primary" action=${skip} act=${confirm}>${gettext("End it now")}<//>
          <button onClick=${close}>${gettext("Keep playing")}</button>
        </div>
      <//>`;
  return [button, isAsking && skip && dialog];
}

/** The offers to begin: one when birth dates say who is youngest, and otherwise four. */
export const beginnings = (view, offer) =>
  view.representatives.flatMap((two, group) =>
    two.map((youngest) => ({ group, begin: offer("begin", { youngest }) })).filter((s) => s.begin),
  );

/** Lets a rehearsal's students move, at the pace that the server asks for. */
export function useSimulation({ view, scene, offer, act }, isOn = true) {
  useEffect(() => {
    if (!view.pace || !isOn) return undefined;
    const simulate = offer("simulate");
    const timer = setInterval(() => act(simulate, { onRefusal() {} }), view.pace);
    return () => clearInterval(timer);
  }, [view.pace, scene.phase, scene.only_group, isOn]);
}
