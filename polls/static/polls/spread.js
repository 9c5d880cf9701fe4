// How the class answered. `spreads` has one for each round, and `solution` is the key, if it is shown.
import { letter, Words } from "/static/bank/question.js";
import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, number } from "/static/recreo/words.js";

const HUES = 6;
const MOST_TYPED_ROWS = 6;

export const hue = (place) => `hue-${place % HUES}`;
const percent = (share) => number(share, { style: "percent" });
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export function Spread(props) {
  const { kind, scale } = props.question;
  const rowsOf = { matching: partRows, ordering: partRows, text: typedRows, number: typedRows }[
    kind
  ];
  if (scale) return html`<${Columns} ...${props} />`;
  return html`<${Bars} rows=${(rowsOf ?? choiceRows)(props)} spreads=${props.spreads} isWhole=${rowsOf === partRows} />`;
}

function choiceRows({ question, solution, spreads }) {
  const state = (place) =>
    solution?.picks &&
    (solution.picks.includes(place)
      ? "right"
      : solution.partly?.includes(place)
        ? "partly"
        : "wrong");
  return question.choices.map((choice, place) => ({
    key: place,
    mark: letter(place),
    hue: hue(place),
    // Choices that are only their letters need no second telling.
    label: choice.text !== letter(place) && html`<${Words} of=${choice} />`,
    counts: spreads.map(({ counts }) => counts[0][place]),
    state: state(place),
  }));
}

/** Each pair, or each place in the order: the key's if it is shown, and else the class's favourite. */
function partRows({ question, solution, spreads }) {
  return spreads.at(-1).counts.map((counts, row) => {
    const pick = solution ? solution.picks[row] : counts.indexOf(Math.max(...counts));
    const part = solution || counts[pick] ? html`<${Words} of=${question.choices[pick]} />` : "?";
    const prompt =
      question.prompts &&
      html`<${Words} of=${question.prompts[row]} /><span class="muted">→</span>`;
    return {
      key: row,
      mark: !question.prompts && row + 1,
      hue: hue(row),
      label: html`${prompt}${part}`,
      counts: spreads.map((spread) => spread.counts[row][pick]),
      state: solution && "right",
    };
  });
}

function keyInWords(question, { text, tolerance }) {
  const key = [text, tolerance].filter(Boolean).join(" ± ");
  const point = window.django.get_format("DECIMAL_SEPARATOR");
  return question.kind === "number" ? key.replaceAll(".", point) : key;
}

function typedRows({ question, solution, spreads }) {
  const listed = (spread) => spread.texts.filter((each) => !each.right);
  const texts = new Map(
    [...spreads]
      .reverse()
      .flatMap(listed)
      .map(({ id, text }) => [id, text]),
  );
  const rows = [...texts].slice(0, MOST_TYPED_ROWS).map(([key, label], place) => ({
    key,
    label,
    hue: hue(place),
    counts: spreads.map((spread) => listed(spread).find(({ id }) => id === key)?.count ?? 0),
    state: solution && "wrong",
  }));
  if (solution) {
    const counts = spreads.map(({ right }) => right);
    rows.unshift({ key: "key", label: keyInWords(question, solution), counts, state: "right" });
  }
  const rest = spreads.map(
    ({ answered }, round) => answered - sum(rows.map((row) => row.counts[round])),
  );
  const others = { key: "rest", label: gettext("Other answers"), counts: rest, state: "rest" };
  return sum(rest) ? [...rows, others] : rows;
}

function Legend({ spreads }) {
  if (spreads.length < 2) return null;
  return html`<p class="legend"><span><i class="first" />${gettext("First vote")}</span><span><i />${gettext("Second vote")}</span></p>`;
}

/** The longest bar fills its track, unless a track `isWhole` and stands for everyone. */
function Bars({ rows, spreads, isWhole }) {
  const shares = ({ counts }) =>
    counts.map((count, round) => count / (spreads[round].answered || 1));
  const longest = (!isWhole && Math.max(0, ...rows.flatMap(shares))) || 1;
  const signs = { right: ["✓", gettext("Right answer")], partly: ["≈", gettext("Partly right")] };
  return html`
    <div class=${classes("bars", { twice: spreads.length > 1 })}>
      <${Legend} spreads=${spreads} />
      <ol class="plain">
        ${rows.map(
          (row) => html`
            <li key=${row.key} class=${classes(row.hue, row.state)}>
              <div class="label">
                ${row.mark && html`<b class="mark">${row.mark}</b>`}${row.label}
                ${signs[row.state] && html`<b class="sign" role="img" aria-label=${signs[row.state][1]}>${signs[row.state][0]}</b>`}
              </div>
              <div class="tracks">
                ${shares(row).map(
                  (share, round) => html`
                    <div class="track"><i style=${{ "--share": share / longest }} /></div>
                    <p><b>${percent(share)}</b> <small>${number(row.counts[round])}</small></p>`,
                )}
              </div>
            </li>`,
        )}
      </ol>
    </div>`;
}

function Columns({ question: { scale, choices }, spreads }) {
  const shares = spreads.map(({ counts, answered }) => counts[0].map((n) => n / (answered || 1)));
  const tallest = Math.max(...shares.flat()) || 1;
  const mean = sum(shares.at(-1).map((share, place) => share * (scale.low + place)));
  const said = format(gettext("Mean: %(mean)s"), {
    mean: number(mean, { maximumFractionDigits: 1 }),
  });
  return html`
    <div class=${classes("columns", { twice: spreads.length > 1 })}>
      <${Legend} spreads=${spreads} />
      <ol class="plain">
        ${choices.map(
          (point, place) => html`
            <li>
              <div>
                ${shares.map(
                  (each, round) => html`
                    <p style=${{ "--share": each[place] / tallest }}>${number(spreads[round].counts[0][place])}<i /></p>`,
                )}
              </div>
              <b>${point.text}</b>
            </li>`,
        )}
      </ol>
      <p class="ends"><span>${scale.low_label}</span><b>${spreads.at(-1).answered > 0 && said}</b><span>${scale.high_label}</span></p>
    </div>`;
}
