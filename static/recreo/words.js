// Translation, from the catalogue that the page has loaded.
const language = document.documentElement.lang;

export const { gettext, ngettext, pgettext, npgettext } = window.django;

/** Grouped as the server's pages group it, which for Spanish is not the browser's way. */
export function number(value, options) {
  const writer = new Intl.NumberFormat(language, { useGrouping: "always", ...options });
  const separator = window.django.get_format("THOUSAND_SEPARATOR");
  const parts = writer.formatToParts(value);
  return parts.map((part) => (part.type === "group" ? separator : part.value)).join("");
}

/** Fills each %(name)s. Numbers are written as the reader's language writes them. */
export function format(message, values) {
  return message.replace(/%\((\w+)\)[sd]|%%/g, (_, name) => {
    const value = name ? values[name] : "%";
    return typeof value === "number" ? number(value) : value;
  });
}

export function list(items) {
  return new Intl.ListFormat(language).format(items);
}

/** The reader's own of { en, es, fr }. */
export function localized(texts) {
  return texts[language] || texts.en || Object.values(texts).find(Boolean) || "";
}
