// A question while it is written. It keeps every kind's fields, so a change of kind loses nothing.

export const NUMBER = "\\s*[+\\-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+\\-]?\\d{1,2})?\\s*";

const blanks = (count, row) => Array.from({ length: count }, () => row);

/** From the server's content, or from as little as `{ kind }`. */
export function draftOf(content) {
  const point = window.django.get_format("DECIMAL_SEPARATOR");
  return {
    text: "",
    picture: null,
    explanation: "",
    choices: blanks(4, { text: "" }),
    pairs: blanks(3, { prompt: "", match: "" }),
    shuffle: true,
    scale: null,
    wall: false,
    ...content,
    key: content.accepted?.[0] ?? "",
    also: content.accepted?.slice(1).join("\n") ?? "",
    wrong: content.wrong?.join("\n") ?? "",
    number: content.number?.replace(".", point) ?? "",
    tolerance: content.tolerance?.replace(".", point) ?? "",
  };
}

const decimal = (typed) =>
  RegExp(`^${NUMBER}$`).test(typed) ? typed.trim().replace(",", ".") : null;
const lines = (typed) => typed.split("\n").filter((line) => line.trim());

/** The server drops what the kind does not use, and says what is missing. */
export function contentOf({ key, also, wrong, number, tolerance, ...rest }) {
  return {
    ...rest,
    accepted: key.trim() ? [key, ...lines(also)] : [],
    wrong: lines(wrong),
    number: decimal(number),
    tolerance: decimal(tolerance),
  };
}
