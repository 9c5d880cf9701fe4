// For a laptop whose screen the class sees: the whole quiz can be run from here, with no secret.
import { html } from "/static/recreo/ui.js";
import { format, gettext, list, ngettext, pgettext } from "/static/recreo/words.js";
import { beginnings, End, Undo, useSimulation, useSkip } from "../controls.js";
import { Press } from "/static/hall/keys.js";
import { RemoteFrame } from "/static/hall/projector.js";

const hasCard = (scene) => ["writing", "reading"].includes(scene.phase);

/** For the moments that no button here moves on. */
function Advice({ view, scene }) {
  if (view.options.phones !== false) {
    return hasCard(scene) && html`<b>${gettext("The two who ask carry on from their phones.")}</b>`;
  }
  const needsConsole = hasCard(scene) || ["gathering", "hands"].includes(scene.phase);
  return (
    needsConsole && html`<b>${gettext("Without phones, this step is done on the console.")}</b>`
  );
}

/** The class sees this too, so it gives no reason, and no word that is still to be read. */
function Flags({ view: { flagged: n, flagged_heard: heard }, offer, act }) {
  if (!n && !heard.length) return null;
  const unread = ngettext("%(n)s unread clue is flagged.", "%(n)s unread clues are flagged.", n);
  return html`
    <div class="flags notice warning" role="status">
      ${heard.length > 0 && html`<b>${format(gettext("Flagged, and already read: %(words)s."), { words: list(heard) })}</b>`}
      ${n > 0 && html`<b>${format(unread, { n })}</b>`}
      <${Press} class="small" hotkey="f" action=${offer("refuse_flagged")} act=${act}>
        ${ngettext("Refuse it", "Refuse them", n)}
      <//>
    </div>`;
}

export function Remote({ isShown, ...live }) {
  const { view, scene, offer, act, nameOf } = live;
  useSimulation(live, isShown);
  const button = (type, hotkey, label, style = "primary") =>
    html`<${Press} class=${style} hotkey=${hotkey} action=${offer(type)} act=${act}>${label}<//>`;
  const [skip, askToSkip] = useSkip(live);
  const starts = beginnings(view, offer);
  const isLast = scene.heard.length === scene.words;
  const moveOn = isLast ? gettext("No hands: end the turn") : gettext("No hands: next words");
  return html`
    <${RemoteFrame} live=${live} isShown=${isShown} above=${html`<${Flags} ...${{ view, offer, act }} />`}
      undo=${html`<${Undo} ...${live} />`} end=${html`<${End} ...${live} />`}>
      ${
        scene.phase === "gathering" &&
        html`<${Press} class="primary" hotkey="n" action=${offer("draw")} act=${act} stays>
          ${gettext("Draw the representatives")}
        <//>`
      }
      ${starts.length === 1 && button("begin", "n", pgettext("quiz", "Begin"))}
      ${
        starts.length > 1 &&
        html`<b>${gettext("Who is the youngest?")}</b>
          ${starts.map(
            ({ begin }) => html`
              <${Press} class="primary" action=${begin} act=${act}><span>${nameOf(begin.youngest)}</span><//>`,
          )}`
      }
      ${button("spin", "n", gettext("Spin the wheel"))}
      ${button("right", "r", pgettext("an answer", "Right"), "success")}
      ${button("wrong", "w", pgettext("an answer", "Wrong"), "danger")}
      ${view.knows !== null && html`<b>${view.knows ? gettext("The two who ask nod.") : gettext("The two who ask shake their heads.")}</b>`}
      ${scene.phase !== "answering" && button("move_on", "x", moveOn, "")}
      ${!scene.paused && html`<${Advice} view=${view} scene=${scene} />`}
      ${skip}
    <//>
    ${askToSkip}`;
}
