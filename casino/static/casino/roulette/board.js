// What is posted above the cloth: the players, the last numbers, and who backs each colour.
import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { nameOf, Player } from "/static/tables/player.js";
import { Chip, Net } from "../chips.js";
import { percent } from "../figures.js";
import { colourName, colourOf, pocketName } from "./spots.js";

export function Players({ view, sitter }) {
  const player = ({ seat, staked, done }) => {
    const message = done
      ? gettext("%(name)s has bet %(staked)s and is done.")
      : gettext("%(name)s has bet %(staked)s.");
    const label = format(message, { name: nameOf(sitter(seat)), staked });
    const result = !staked && view.last?.results.find((each) => each.seat === seat);
    return html`
      <li key=${seat} class=${classes({ done })}>
        <span role="img" aria-label=${label} title=${label}><${Player} seat=${sitter(seat)} size="1.8em" /></span>
        ${staked > 0 && html`<${Chip} key=${staked} amount=${staked} />`}
        ${result && html`<${Net} credits=${result.net} />`}
      </li>`;
  };
  return html`<ul class="players plain">${view.players.map(player)}</ul>`;
}

export function History({ view }) {
  const pocket = (number) => html`
    <span class="pocket ${colourOf(number, view)}" role="img" aria-label=${pocketName(number, view)}>${number}</span>`;
  return html`
    <div class="history" role="group" aria-label=${gettext("Last numbers, newest first")}>
      ${view.history.length ? view.history.map(pocket) : gettext("The last numbers will show here.")}
    </div>`;
}

export function Backers({ view }) {
  const backing = ([colour, { players, share }]) => html`
    <li>
      <span class="pocket ${colour}" /> ${colourName(colour)}${" "}
      <b>${players}</b><span class="visually-hidden"> ${ngettext("player", "players", players)}</span>
      ${" "}(${percent(share)})
    </li>`;
  return html`
    <ul class="backers plain" aria-label=${gettext("Players on each colour")} title=${gettext("Players on each colour")}>
      ${Object.entries(view.backers).map(backing)}
    </ul>`;
}

export function Pot({ view }) {
  return html`
    <p class="pot-total">
      <b>${format(gettext("Pot: %(pot)s"), view)}</b>
      ${view.carried > 0 ? format(gettext("%(carried)s carried over"), view) : gettext("The winners share it.")}
    </p>`;
}
