import { Countdown } from "/static/recreo/clock.js";
import { Dialog } from "/static/recreo/dialog.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { holdCredits } from "/static/tables/balance.js";
import { moveFocus, useFocusOnMoves } from "/static/tables/focus.js";
import { Prize } from "/static/tables/prize.js";
import { Rows } from "./cards.js";
import { Hand } from "./hand.js";
import { announcement, caption } from "./narration.js";
import { Review } from "./review.js";
import { useScene } from "./scenes.js";
import { Seats } from "./seats.js";
import { endingRule, ScoreSheet } from "./sheet.js";
import { useSliding } from "./sliding.js";

const SEATS_IN_A_LINE = 5;
const LONGEST_SCENE_MS = 10000;

export default function Take6({ table, act }) {
  const root = useRef();
  const { scene, skip, rewind } = useScene(table);
  useSliding(root, scene.id);
  useFocusOnMoves(root, scene.id);
  useAnnouncement(announcement(scene, table));

  const isOver = scene.kind === "rest" && table.view.phase === "over";
  // The winner's prize arrives while the last turn is still being played out.
  const isEnding = table.view.phase === "over" && !isOver;
  useLayoutEffect(() => holdCredits(isEnding ? LONGEST_SCENE_MS : 0), [isEnding, scene.id]);
  return html`
    <div class="t6 felt" ref=${root} data-scene=${scene.kind} onKeyDown=${moveFocus}>
      <${isOver ? Ending : Board} table=${table} scene=${scene} act=${act} skip=${skip} rewind=${rewind} />
    </div>`;
}

function Board({ table, scene, act, skip, rewind }) {
  const { view, seats } = table;
  const [sheetIsOpen, setSheetIsOpen] = useState(false);
  const atRest = scene.kind === "rest";
  const moves = atRest && !table.replay && !table.closed ? [...table.legal, ...view.changes] : [];
  const legal = (type) => moves.filter((action) => action.type === type);
  const choices = legal("take_row");
  const picks = legal("pick");
  const isAwaited = choices.length > 0 || (picks.length > 0 && view.pick === null);
  const isForced = picks.length === 1 && view.pick === null;
  useEffect(() => void (isForced && act(picks[0], { onRefusal() {} })), [isForced]);
  const crowded = seats.length > SEATS_IN_A_LINE;
  const across = crowded ? Math.ceil(seats.length / 2) : seats.length;
  const layout = { crowded, narrow: across > 3, watched: view.seat === null };
  const sheet = html`<${ScoreSheet} table=${table} scene=${scene} /><p class="muted small">${endingRule(view)}</p>`;
  const showAgain = () => {
    setSheetIsOpen(false);
    rewind();
  };
  return html`
    <div class=${classes("t6-board", layout)} style=${{ "--across": across, "--players": seats.length }}>
      <${Seats} table=${table} scene=${scene} />
      <${Rows} rows=${scene.rows} bulls=${view.bulls} choices=${choices} act=${act}
        doomed=${scene.kind === "warned" ? scene.play.row : null} />
      <div class=${classes("t6-prompt", { awaited: isAwaited })}>
        <p>${caption(scene, table)}</p>
        ${atRest && !table.replay && html`<${Countdown} until=${table.deadline} />`}
        ${
          atRest
            ? html`<button key="sheet" class="t6-open-sheet" aria-label=${gettext("Score sheet")} title=${gettext("Score sheet")}
                onClick=${() => setSheetIsOpen(true)} />`
            : html`<button key="skip" onClick=${skip}>${pgettext("animation", "Skip")}</button>`
        }
      </div>
      ${view.seat !== null && html`<${Hand} cards=${scene.hand} view=${view} picks=${picks} act=${act} skip=${skip} />`}
      ${
        scene.kind === "scored" &&
        html`<section class="card stack tight t6-interval">
          <h2>${format(gettext("End of round %(round)s"), { round: scene.round })}</h2>
          ${sheet}
          <button class="primary" data-move onClick=${skip}>${gettext("Next round")}</button>
        </section>`
      }
    </div>
    ${
      sheetIsOpen &&
      html`<${Dialog} title=${gettext("Score sheet")} onClose=${() => setSheetIsOpen(false)}>
        ${sheet}
        ${rewind && html`<button onClick=${showAgain}>${gettext("See the last turn again")}</button>`}
      <//>`
    }`;
}

function Ending({ table, scene }) {
  const played = table.view.seat !== null && !table.replay;
  return html`
    <div class="t6-ending" tabindex="0" role="group" aria-label=${gettext("The game is over.")}>
      <section class="card stack">
        <h2 class="t6-verdict">${caption(scene, table)}</h2>
        <${Prize} table=${table} />
        <${ScoreSheet} table=${table} scene=${scene} />
      </section>
      ${played && html`<${Review} tableId=${table.id} bulls=${table.view.bulls} />`}
    </div>`;
}
