// The layout's spots: their names, and where each lies along and across the cloth.
import { format, gettext, pgettext } from "/static/recreo/words.js";

export function colourOf(pocket, view) {
  if (pocket === 0) return "green";
  return view.red.includes(pocket) ? "red" : "black";
}

export function colourName(colour) {
  return {
    red: pgettext("roulette", "Red"),
    black: pgettext("roulette", "Black"),
    green: pgettext("roulette", "Green"),
  }[colour];
}

export const pocketName = (pocket, view) => `${pocket}, ${colourName(colourOf(pocket, view))}`;

const colourSpot = (colour) => ({ on: colour, text: colourName(colour), colour });

export function potSpots() {
  return ["red", "black", "green"].map(colourSpot);
}

/** `place` is [along, length, across, breadth], with the zero at the head of the cloth. */
export function oddsSpots(view) {
  const numbers = Array.from({ length: 37 }, (_, pocket) => ({
    on: String(pocket),
    text: pocket,
    name: pocketName(pocket, view),
    colour: colourOf(pocket, view),
    pays: view.pays.number,
    place: pocket ? [Math.ceil(pocket / 3) + 1, 1, ((pocket - 1) % 3) + 3, 1] : [1, 1, 3, 3],
  }));
  const halves = [
    { on: "low", text: "1–18" },
    { on: "even", text: pgettext("roulette", "Even") },
    colourSpot("red"),
    colourSpot("black"),
    { on: "odd", text: pgettext("roulette", "Odd") },
    { on: "high", text: "19–36" },
  ].map((spot, index) => ({ ...spot, pays: view.pays.half, place: [2 * index + 2, 2, 1, 1] }));
  const dozens = [0, 1, 2].map((index) => ({
    on: `dozen${index + 1}`,
    text: `${12 * index + 1}–${12 * index + 12}`,
    pays: view.pays.third,
    place: [4 * index + 2, 4, 2, 1],
  }));
  const columns = [1, 2, 3].map((column) => ({
    on: `column${column}`,
    text: `${view.pays.third}:1`,
    name: format(gettext("Column %(column)s"), { column }),
    pays: view.pays.third,
    place: [14, 1, column + 2, 1],
  }));
  return [...halves, ...dozens, ...numbers, ...columns];
}
