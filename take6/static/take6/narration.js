// What each scene means, in words: a caption for everyone, and more for screen readers.
import { format, gettext, list, ngettext } from "/static/recreo/words.js";
import { nameOf } from "/static/tables/player.js";
import { bullsText } from "./cards.js";

export function caption(scene, table) {
  const { play } = scene;
  const own = play?.seat === table.view.seat;
  const values = play && {
    card: play.card,
    name: nameOf(table.seats[play.seat]),
    after: scene.after,
    bulls: bullsText(scene.cost ?? 0),
  };
  switch (scene.kind) {
    case "shown":
      return gettext("All cards are shown. The lowest goes first.");
    case "joins":
      return format(gettext("%(card)s follows %(after)s, the nearest below it."), values);
    case "warned":
    case "takes":
      return format(whyTaken(scene.chosen, own), values);
    case "scored":
      return format(gettext("End of round %(round)s"), { round: scene.round });
    default:
      return play ? format(whoChooses(own), values) : whatNext(table);
  }
}

function whyTaken(chosen, own) {
  if (chosen) {
    return own
      ? gettext("Your %(card)s is below every row: you take %(bulls)s.")
      : gettext("%(card)s is below every row: %(name)s takes %(bulls)s.");
  }
  return own
    ? gettext("Your %(card)s is the sixth card: you take %(bulls)s.")
    : gettext("%(card)s is the sixth card: %(name)s takes %(bulls)s.");
}

function whoChooses(own) {
  return own
    ? gettext("Your %(card)s is below every row. Choose a row to take.")
    : gettext("%(card)s is below every row: %(name)s chooses one.");
}

function whatNext({ view, seats, closed }) {
  if (view.phase === "over") return verdict(view, seats);
  if (closed) return gettext("The game was stopped.");
  if (view.seat === null) return gettext("The players are picking their cards.");
  if (view.pick === null) return format(gettext("Round %(round)s. Pick a card."), view);
  return format(gettext("You picked %(card)s. You can still change it."), {
    card: view.pick,
  });
}

function verdict({ winners, totals, seat }, seats) {
  const inPlaceOf = (name) => format(gettext("The bot in %(name)s's seat"), { name });
  const named = (winner) => (winner.covered ? inPlaceOf(nameOf(winner)) : nameOf(winner));
  const names = list(winners.map((winner) => named(seats[winner])));
  const message =
    winners.length === 1 && winners[0] === seat && !seats[seat].covered
      ? gettext("You win with %(bulls)s!")
      : ngettext("%(names)s wins with %(bulls)s.", "%(names)s win with %(bulls)s.", winners.length);
  return format(message, { names, bulls: bullsText(totals[winners[0]]) });
}

/** Speech is slower than the scenes, so others' cards that take nothing are left out. */
export function announcement(scene, table) {
  const said = caption(scene, table);
  const byName = (seat, text) => `${nameOf(table.seats[seat])}: ${text}`;
  switch (scene.kind) {
    case "shown":
      return scene.waiting.map((play) => byName(play.seat, play.card)).join(". ");
    case "joins":
      return scene.play.seat === table.view.seat ? said : "";
    case "warned":
      return said;
    case "takes":
      return "";
    case "scored":
      return [said, ...scene.totals.map((total, seat) => byName(seat, bullsText(total)))].join(
        ". ",
      );
    default: {
      if (table.view.phase !== "picking" || table.view.pick !== null) return said;
      const rows = scene.rows.map((row) =>
        format(gettext("%(card)s in place %(place)s"), { card: row.at(-1), place: row.length }),
      );
      return `${format(gettext("The rows end in %(cards)s."), { cards: list(rows) })} ${said}`;
    }
  }
}
