// Translation, from the catalogue that the page has loaded.
const language = document.documentElement.lang;

export const { gettext, ngettext, pgettext, npgettext } = window.django;

export function number(value, options) {
  return value.toLocaleString(language, options);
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
