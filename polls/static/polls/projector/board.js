// The question, and then what the class made of it.
import { Explanation } from "/static/bank/key.js";
import { letter, Picture, Words } from "/static/bank/question.js";
import { classes, html, useLayoutEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { answers } from "../phrases.js";
import { hue, Spread } from "../spread.js";
import { Cloud, Wall } from "./texts.js";

const SIZES = [1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const SHORT_CHOICE = 60;

/** Gives its element the largest type in which all of it fits. */
function useFit(moment) {
  const element = useRef();
  useLayoutEffect(() => {
    const board = element.current;
    const overflows = (box) =>
      box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
    function fit() {
      for (const size of SIZES) {
        board.style.setProperty("--fit", size);
        if (!overflows(board) && ![...board.querySelectorAll("pre")].some(overflows)) return;
      }
    }
    const watcher = new ResizeObserver(fit);
    watcher.observe(board);
    fit();
    return () => watcher.disconnect();
  }, [moment]);
  return element;
}

export function Board({ view: { question, key: solution, spreads }, scene }) {
  const board = useFit(JSON.stringify([scene.phase, question, solution, spreads]));
  const [isEnlarged, setEnlarged] = useState(false);
  const isAsking = scene.phase === "asking";
  const isAlone = isAsking && !question.choices;
  const picture =
    question.picture &&
    html`<button class=${classes("picture", { enlarged: isEnlarged })} data-key="i" aria-pressed=${isEnlarged}
      title=${gettext("Show the picture at full size")} onClick=${() => setEnlarged(!isEnlarged)}>
      <${Picture} figure=${question.picture} large />
    </button>`;
  return html`
    <div ref=${board} class=${classes("board", { pictured: picture, alone: isAlone, asking: isAsking })}>
      <div class="wording" role="heading" aria-level="1"><${Words} of=${question} /></div>
      <div class="body">
        ${picture}
        <div class="work">
          <${isAsking ? Choices : Outcome} ...${{ question, solution, spreads }} />
        </div>
      </div>
      ${solution && html`<${Explanation} solution=${solution} />`}
    </div>`;
}

function Choices({ question }) {
  const { kind, choices, prompts, scale } = question;
  const advice = {
    several: gettext("Tick all that are right."),
    text: gettext("Type your answer on your phone."),
    open: gettext("Type your answer on your phone."),
    number: gettext("Type a number on your phone."),
    matching: gettext("Match them on your phone."),
    ordering: gettext("Put them in order on your phone."),
  }[kind];
  const tiles = (words, style, isLettered) => html`
    <ol class="tiles plain ${style}">
      ${words.map(
        (each, place) => html`
          <li class=${hue(scale ? 0 : place)}>
            ${isLettered && html`<b class="mark">${letter(place)}</b>`}
            ${!(isLettered && each.text === letter(place)) && html`<${Words} of=${each} />`}
          </li>`,
      )}
    </ol>`;
  const isShort = choices?.every(({ text }) => text.length <= SHORT_CHOICE);
  if (scale) {
    return html`${tiles(choices, "points")}<p class="ends"><span>${scale.low_label}</span><b /><span>${scale.high_label}</span></p>`;
  }
  return html`
    ${
      prompts
        ? html`<div class="sides">${tiles(prompts, "")}${tiles(choices, "loose")}</div>`
        : choices && tiles(choices, isShort ? "paired" : "", kind !== "ordering")
    }
    ${advice && html`<p class="advice">${advice}</p>`}`;
}

function Outcome({ question, solution, spreads }) {
  const latest = spreads.at(-1);
  const isFreeText = ["open", "text"].includes(question.kind);
  const isKeyed = solution && question.kind === "text";
  if (isFreeText && !isKeyed && spreads.every(({ texts }) => !texts.length)) {
    return html`<p class="waiting">${answers(latest.answered)}</p>`;
  }
  if (question.kind === "open")
    return html`<${question.wall ? Wall : Cloud} texts=${latest.texts} />`;
  const isFavourite = !solution && ["matching", "ordering"].includes(question.kind);
  return html`
    <${Spread} ...${{ question, solution, spreads }} />
    ${isFavourite && html`<p class="advice">${gettext("What most of you said")}</p>`}`;
}
