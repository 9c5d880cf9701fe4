// How a seat's player is named and drawn, with what they wear.
import { html } from "/static/recreo/ui.js";
import { format, gettext, localized } from "/static/recreo/words.js";

export function nameOf(seat) {
  if (seat?.bot) return format(gettext("Bot %(number)s"), { number: seat.number + 1 });
  return seat?.name || gettext("Former player");
}

/** `size` is any CSS length. */
export function Avatar({ seat, size }) {
  const art = seat.bot ? "/static/tables/bot.svg" : seat.look?.avatar?.art;
  const frame = seat.look?.frame?.art;
  const tint = seat.bot ? "bot" : ((seat.user ?? 0) + (seat.guest ? seat.number : 0)) % 6;
  return html`
    <span class="avatar" data-tint=${tint} style=${size && { "--size": size }} aria-hidden="true">
      ${art ? html`<img src=${art} alt="" />` : [...nameOf(seat)][0].toUpperCase()}
      ${frame && html`<img class="frame" src=${frame} alt="" />`}
    </span>`;
}

/** Avatar and name, over `note` or else the player's title. */
export function Player({ seat, size, note }) {
  const title = seat.look?.title && localized(seat.look.title.name);
  const below =
    note ??
    (seat.covered ? gettext("Away: a bot is playing") : seat.program ? gettext("Program") : title);
  return html`
    <span class="player">
      <${Avatar} seat=${seat} size=${size} />
      <span><b title=${nameOf(seat)}>${nameOf(seat)}</b>${below && html`<small>${below}</small>`}</span>
    </span>`;
}
