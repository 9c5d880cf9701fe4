// The teacher's controls that are the same on the console and on the projector.
import * as hall from "/static/hall/controls.js";
import { Press } from "/static/hall/keys.js";
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";

export function Undo({ view, offer, act }) {
  const [isAsking, setAsking] = useState(false);
  const labels = {
    open: gettext("Undo the question"),
    ask_again: gettext("Undo the second vote"),
    show_spread: gettext("Reopen the question"),
    time_up: gettext("Reopen the question"),
    score: gettext("Hide the key again"),
    end: gettext("Undo the ending"),
  };
  const n = ["open", "ask_again"].includes(view.undoes) && view.answered;
  const close = () => setAsking(false);
  const lost = ngettext("Its %(n)s answer will be lost.", "Its %(n)s answers will be lost.", n);
  return html`
    <${hall.Undo} label=${labels[view.undoes]} offer=${offer} act=${n ? () => setAsking(true) : act} />
    ${
      isAsking &&
      html`<${Dialog} title=${labels[view.undoes]} onClose=${close}>
        <p>${format(lost, { n })}</p>
        <div class="row">
          <${Press} class="danger" action=${offer("undo")} act=${async (undo) => (await act(undo)) && close()}>${gettext("Undo")}<//>
          <button onClick=${close}>${gettext("Keep playing")}</button>
        </div>
      <//>`
    }`;
}

export function End({ offer, act }) {
  return html`
    <${hall.End} label=${gettext("End the poll")} question=${gettext("End the poll?")} ...${{ offer, act }}>
      <p>${gettext("Its marks go to the gradebook, and its credits are paid. You can still correct it, or undo the ending.")}</p>
    <//>`;
}

/** The step that the N key and a clicker take. */
function usualStep({ view, scene, offer }) {
  const steps = ["show_spread", view.has_key && "reveal", view.has_key && "show_standings", "ask"];
  return !scene.paused && steps.find((step) => step && offer(step));
}

/** `asking` has what the teacher has chosen for the next question. */
export function Steps({ size = "", asking, ...live }) {
  const { view, scene, offer, act } = live;
  const usual = usualStep(live);
  const step = (type, hotkey, label, action = offer(type)) => html`
    <${Press} class=${type === usual ? `primary ${size}` : ""} hotkey=${type === usual ? "n" : hotkey} ...${{ action, act }}>
      ${label}
    <//>`;
  const ask = scene.phase !== "asking" && offer("ask") && { ...offer("ask"), ...asking };
  return html`
    ${step("show_spread", null, gettext("Close it and show the spread"))}
    ${view.has_key && step("reveal", "k", gettext("Show the key"))}
    ${step("show_standings", "s", gettext("Show the standings"))}
    ${step("ask", null, scene.count ? gettext("Ask the next question") : gettext("Ask the first question"), ask)}
    ${step("ask_again", "a", gettext("Discuss and ask again"))}
    ${step("more_time", "t", gettext("30 seconds more"))}`;
}

export const useSimulation = (live, isOn) => hall.useSimulation(live, live.scene.call, isOn);
