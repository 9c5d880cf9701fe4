// The teacher's controls that are the same on the console and on the projector.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { gettext, pgettext } from "/static/recreo/words.js";
import { Press } from "./keys.js";

/** On a phone the console shows only the short text, so that its buttons fit on one row. */
const shortened = (text, short) =>
  html`<span class="in-full">${text}</span><span aria-hidden="true" data-short=${short} />`;

export function Undo({ label = gettext("Undo"), offer, act }) {
  return html`
    <${Press} hotkey="z" action=${offer("undo")} act=${act} stays>${shortened(label, gettext("Undo"))}<//>`;
}

export function Pause({ offer, act }) {
  return html`<${Press} hotkey="p" action=${offer("pause")} act=${act}>${pgettext("quiz", "Pause")}<//>`;
}

export function Resume({ offer, act, style = "primary" }) {
  return html`
    <${Press} class=${style} hotkey="p" action=${offer("resume")} act=${act}>${pgettext("quiz", "Resume")}<//>`;
}

/** Asks `question` before sending `action`, with `children` for what the teacher should know. */
export function Ending({ question, action, act, onClose, children }) {
  const end = async () => (await act(action)) && onClose();
  return html`
    <${Dialog} title=${question} onClose=${onClose}>
      ${children}
      <div class="row">
        <${Press} class="primary" action=${action} act=${end}>${gettext("End it now")}<//>
        <button onClick=${onClose}>${gettext("Keep playing")}</button>
      </div>
    <//>`;
}

export function End({ label, question, offer, act, children }) {
  const [isAsking, setAsking] = useState(false);
  const action = offer("end");
  return html`
    <${Press} class="danger" action=${action} act=${() => setAsking(true)}>
      ${shortened(label, pgettext("a live activity", "End"))}
    <//>
    ${isAsking && html`<${Ending} ...${{ question, action, act }} onClose=${() => setAsking(false)}>${children}<//>`}`;
}

/** Lets a rehearsal's students move, at the pace that the server asks for in each `moment`. */
export function useSimulation({ view, offer, act }, moment, isOn = true) {
  useEffect(() => {
    if (!view.pace || !isOn) return undefined;
    const simulate = offer("simulate");
    const timer = setInterval(() => act(simulate, { onRefusal() {} }), view.pace);
    return () => clearInterval(timer);
  }, [view.pace, moment, isOn]);
}
