// A Modulopoly table: the players, the board, and what happens next.
import { Countdown } from "/static/recreo/clock.js";
import { classes, html, useRef } from "/static/recreo/ui.js";
import { format, gettext, list } from "/static/recreo/words.js";
import { useFocusOnMoves } from "/static/tables/focus.js";
import { nameOf } from "/static/tables/player.js";
import { Prize } from "/static/tables/prize.js";
import { Board } from "./board.js";
import { ChanceCard, QuestionCard, Verdict } from "./cards.js";
import { Choices, headline, Offer } from "./choices.js";
import { describe, Log, useAnnouncements } from "./events.js";
import { Guide, howToWin } from "./guide.js";
import { Die, Pawn } from "./pieces.js";
import { goalOf, Players, pawnOf } from "./players.js";
import { useWalk } from "./walk.js";

const QUESTION_PHASES = ["answer", "choose", "judge"];
const AFTER_A_VERDICT = ["right", "wrong", "fails", "sits_out"];

function OpeningRolls({ table: { view, seats } }) {
  const rounds = view.opening_rolls.map((rolls) =>
    list(Object.entries(rolls).map(([seat, roll]) => `${nameOf(seats[seat])} (${roll})`)),
  );
  return html`<p class="mp-hint">${format(gettext("Opening rolls: %(rolls)s."), { rolls: rounds.join("; ") })}</p>`;
}

function Prompt({ table, actions, act, walking, events }) {
  const { view } = table;
  const turn = walking ? undefined : actions[0]?.turn;
  const panel = useRef();
  useFocusOnMoves(panel, turn);
  const latest = view.events.at(-1);
  const rolled = view.events.findLast(({ kind }) => kind === "rolls");
  const title = walking ? describe(table, rolled ?? latest) : headline(table, actions.length > 0);
  const isAsking = QUESTION_PHASES.includes(view.phase);
  const showsGoal = view.seat !== null && ["roll", "buy"].includes(view.phase);
  const details = html`
    ${view.phase === "buy" && html`<${Offer} view=${view} />`}
    ${view.chance && html`<${ChanceCard} view=${view} />`}
    ${isAsking && html`<${QuestionCard} table=${table} withChoices=${!actions.length} />`}
    ${actions.length > 0 && html`<${Choices} key=${turn} table=${table} actions=${actions} act=${act} />`}
    ${view.phase === "pawn" && html`<p class="mp-hint">${howToWin(view)}</p>`}
    <${Prize} table=${table} />
    ${latest?.kind === "starts" && html`<${OpeningRolls} table=${table} />`}
    ${showsGoal && latest?.kind !== "starts" && html`<p class="mp-hint own-goal">${goalOf(view, view.seat)}</p>`}`;
  return html`
    <section ref=${panel} tabindex="0" aria-labelledby="mp-headline" data-phase=${view.phase} data-turn=${turn}
      class=${classes("mp-prompt", { mine: turn, won: view.phase === "over" && !walking })}>
      ${!walking && view.verdict && AFTER_A_VERDICT.includes(latest.kind) && html`<${Verdict} table=${table} />`}
      <header>
        <${Pawn} ...${pawnOf(table, walking ? (rolled ?? latest).seat : (view.awaited ?? view.current))} />
        <h2 id="mp-headline">${title}</h2>
        <${Countdown} until=${table.deadline} />
        ${view.phase !== "over" && html`<${Guide} table=${table} events=${events} />`}
      </header>
      ${!walking && details}
    </section>`;
}

function spoken(table, actions) {
  const { chance, chance_rule: rule, question } = table.view;
  const card = question?.choices ? list(question.choices) : question?.text;
  const parts = [`${headline(table, actions.length > 0)}:`, chance?.text, rule, card];
  return [...parts, question?.given, question?.answer].filter(Boolean).join(" ");
}

export default function Table({ table, act }) {
  const { view } = table;
  const { squares, walking } = useWalk(view);
  const actions = table.legal.filter(({ turn }) => turn !== undefined);
  useAnnouncements(table, spoken(table, actions));

  const pawns = squares
    .map((square, seat) => ({ ...pawnOf(table, seat), square, current: seat === view.current }))
    .filter(({ pawn }) => pawn !== null);
  const rolled = view.events.findLast(({ kind }) => kind === "rolls");
  // What a roll leads to is told once the pawn has got there.
  const events = view.events.filter(({ serial }) => !walking || serial <= rolled?.serial);
  const marked = view.phase === "return" ? [3, 9, 15, 21] : [squares[view.current]];
  const above = html`
    <${Die} key=${rolled?.serial} value=${view.die} rolling=${walking} />
    <span class="mp-title"><b>${view.edition}</b>${format(gettext("Library: %(n)s points"), { n: view.bank })}</span>`;
  const below = html`
    <p class="mp-news">${events.length > 0 && describe(table, events.at(-1))}</p>
    ${view.verdict && html`<p class="mp-last-answer">${format(gettext("Last answer: %(answer)s"), view.verdict)}</p>`}`;
  return html`
    <div class="mp felt">
      <${Players} table=${table} />
      <div class="mp-room">
        <${Board} board=${view.board} language=${view.language} pawns=${pawns} marked=${marked} above=${above} below=${below} />
      </div>
      <div class="mp-dock"><${Prompt} table=${table} actions=${actions} act=${act} walking=${walking} events=${events} /></div>
      <${Log} table=${table} events=${events} />
    </div>`;
}
