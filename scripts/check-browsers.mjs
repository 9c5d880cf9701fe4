// Fails on whatever the oldest browsers in package.json lack, and says where.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import doiuse from "doiuse";
import { transformSync } from "esbuild";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import standard from "eslint-plugin-es-x";
import postcss from "postcss";

const { browserslist: browsers } = JSON.parse(readFileSync("package.json", "utf8"));
const target = browsers.map((each) => each.replace("ios_saf", "ios").replace(" >= ", ""));
// A page works as well where these are missing.
const HARMLESS = [
  "css-resize",
  "css-touch-action",
  "css-zoom",
  "css3-cursors",
  "css3-cursors-newer",
];
// Our code asks for these before it uses them.
const ASKED_FOR = ["document.fullscreenEnabled", "navigator.vibrate"];
// The compiler wants the newest Unicode for \p{…}, which all of them have had in an older one.
const supported = { "regexp-unicode-property-escapes": true };

/** What a compiler would have to rewrite, or to give a prefix. */
function syntax(source, loader) {
  const linesFor = (options) => transformSync(source, { loader, ...options }).code.split("\n");
  const written = new Set(linesFor({}));
  const needed = linesFor({ target, supported }).filter((line) => !written.has(line));
  return needed.slice(0, 3).map((line) => `it would need: ${line.trim()}`);
}

function interfaces(source) {
  const settings = { browsers, lintAllEsApis: true, polyfills: ASKED_FOR };
  const rules = [
    { ...compat.configs["flat/recommended"], settings },
    standard.configs["flat/restrict-to-es2023"],
  ];
  return new Linter().verify(source, rules).map(({ line, message }) => `${line}: ${message}`);
}

async function styles(source) {
  const found = [];
  const onFeatureUsage = ({ featureData: { missing, title }, feature, usage }) =>
    missing && found.push(`${usage.source.start.line}: ${title} (${feature}) is not in ${missing}`);
  await postcss(doiuse({ browsers, ignore: HARMLESS, onFeatureUsage })).process(source, {
    from: "",
  });
  return found;
}

const named = process.argv.slice(2);
const listing = ["ls-files", "*static/*.js", "*static/*.css"];
const files = named.length ? named : execFileSync("git", listing, { encoding: "utf8" }).split("\n");
for (const file of files.filter(Boolean)) {
  const source = readFileSync(file, "utf8");
  const faults = file.endsWith(".css")
    ? [...syntax(source, "css"), ...(await styles(source))]
    : [...syntax(source, "js"), ...interfaces(source)];
  for (const fault of faults) console.error(`${file}: ${fault}`);
  if (faults.length) process.exitCode = 1;
}
