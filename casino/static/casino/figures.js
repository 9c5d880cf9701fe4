// How both tables write their figures and their results.
import { format, gettext, ngettext, number } from "/static/recreo/words.js";

export const signed = (value, options) =>
  number(value, { signDisplay: "exceptZero", ...options }).replace("-", "−");

export function percent(share, digits = 0) {
  return number(share, { style: "percent", minimumFractionDigits: digits });
}

export function netInWords(net) {
  const credits = Math.abs(net);
  if (!credits) return gettext("You neither win nor lose.");
  const message =
    net > 0
      ? ngettext("You win %(credits)s credit.", "You win %(credits)s credits.", credits)
      : ngettext("You lose %(credits)s credit.", "You lose %(credits)s credits.", credits);
  return format(message, { credits });
}
