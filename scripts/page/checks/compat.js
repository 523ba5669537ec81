// Fails if the page uses what its oldest browsers lack, going by MDN's data.
// esbuild lowers the syntax. The sheet is read as built, and the script's calls in its source, which has types.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import * as csstree from "css-tree";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const built = (name) => readFileSync(path(`../../../p2pdomino/faces/web/built/${name}`), "utf8");

const OLDEST = { chrome: 68, firefox: 98, safari_ios: 15.4 };
/** What the page does without, where it is missing. */
const EXTRAS = JSON.parse(readFileSync(path("extras.json"), "utf8"));

const isExtra = (key) => Object.keys(EXTRAS).some((extra) => `${key}.`.startsWith(`${extra}.`));

const faults = new Map();
const entry = (key) => key.split(".").reduce((node, name) => node?.[name], mdn)?.__compat;

/** The browsers that lack it. @param {string[]} prefixes With which it is also written. */
function lacking(key, prefixes = []) {
  const has = (oldest) => (way) =>
    !(way.flags || way.alternative_name || (way.prefix && !prefixes.includes(way.prefix))) &&
    Number.parseFloat(String(way.version_added).replace("≤", "")) <= oldest &&
    !(Number.parseFloat(way.version_removed) <= oldest);
  const { support } = entry(key);
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some(has(OLDEST[browser])));
}

/** Judges the first of the keys that MDN knows. */
function check(keys, where, prefixes) {
  const key = keys.find(entry);
  const browsers = key && !isExtra(key) ? lacking(key, prefixes) : [];
  if (!browsers.length) return;
  const fault = `${key} is not in ${browsers.map((name) => `${name} ${OLDEST[name]}`).join(", ")}`;
  faults.set(fault, new Set(faults.get(fault)).add(where));
}

function checkScript() {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(path("../tsconfig.json"), {}, host);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const lineage = (type) =>
    type.isUnionOrIntersection()
      ? type.types.flatMap(lineage)
      : [checker.getApparentType(type).symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(lineage)];
  const members = (node, name) =>
    [...(node ? [...lineage(checker.getTypeAtLocation(node)), node.getText()] : []), "Window"]
      .map((owner = "") => owner.replace(/^Readonly|Constructor$/, "").replace(/^\w+\d\w*Array$/, "TypedArray"))
      .flatMap((owner) => [
        `api.${owner}.${name}`,
        `api.${owner}.${name}_static`,
        `javascript.builtins.${owner}.${name}`,
      ]);

  for (const file of fileNames.map((name) => program.getSourceFile(name)).filter((each) => !each.isDeclarationFile)) {
    const visit = (node) => {
      const where = `${relative(".", file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
      const { parent, text } = node;
      if (ts.isIdentifier(node) && isBuiltIn(checker.getSymbolAtLocation(node))) {
        const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
        const globals = [`api.${text}`, `javascript.builtins.${text}`];
        check([...members(isMember && parent.expression, text), ...(isMember ? [] : globals)], where);
      } else if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
        if (ts.isCallExpression(parent) && /addEventListener$/.test(parent.expression.getText()))
          check(members(parent.expression.expression, `${text}_event`), where);
        for (const [, name] of text.matchAll(/:([a-z-]+)/g)) check([`css.selectors.${name}`], where);
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  if (/\(\?<[=!]/.test(built("main.js"))) check(["javascript.regular_expressions.lookbehind_assertion"], "main.js");
}

const UNITS = [
  [/^[dsl]v/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
];

function keysOfValue({ property, value }) {
  const keys = [];
  csstree.walk(value, ({ type, name, unit }) => {
    const kinds = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function.", "transform-function."];
    if (type === "Function") keys.push(kinds.map((kind) => `css.types.${kind}${name}`));
    if (type === "Identifier") keys.push([`css.properties.${property}.${name}`]);
    if (type === "Dimension") keys.push([`css.types.length.${UNITS.find(([form]) => form.test(unit))?.[1] ?? unit}`]);
  });
  return keys.filter((each) => each.some(entry));
}

function checkSheet() {
  const sheet = csstree.parse(built("main.css"), { parseCustomProperty: true });
  const declarations = (rule) => rule.block.children.toArray().filter((each) => each.type === "Declaration");
  const displays = new Map();
  for (const rule of csstree.findAll(sheet, (node) => node.type === "Rule"))
    for (const { value } of declarations(rule).filter((each) => each.property === "display"))
      for (const selector of rule.prelude.children.toArray().map(csstree.generate))
        displays.set(selector, `${displays.get(selector)} ${csstree.generate(value)}`);

  csstree.walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return csstree.walk.skip;
    const where = this.rule ? csstree.generate(this.rule.prelude).slice(0, 60) : "main.css";
    if (node.type === "Atrule") check([`css.at-rules.${node.name}`], where);
    if (node.type === "Feature") check([`css.at-rules.media.${node.name}`], where);
    if (/^Pseudo/.test(node.type) && !node.name.startsWith("-")) check([`css.selectors.${node.name}`], where);
    if (node.type === "PseudoClassSelector" && node.name === "not") {
      const list = node.children.first.children;
      if (list.size > 1 || list.first.children.size > 1) check(["css.selectors.not.selector_list"], where);
    }
    if (node.type !== "Declaration" || !this.rule || node.property.match(/^-\w/)) return;
    const siblings = declarations(this.rule);
    const prefixes = siblings.filter((each) => each.property.endsWith(`-${node.property}`));
    check(
      [`css.properties.${node.property}`],
      where,
      prefixes.map((each) => each.property.slice(0, -node.property.length)),
    );
    // A browser that cannot read a value keeps the one before it, unless a variable puts the reading off.
    const first = siblings.find((each) => each.property === node.property);
    if (first === node || /^--|var\(/.test(csstree.generate(node)))
      for (const keys of keysOfValue(node)) check(keys, where);
    // `grid-gap` says of a box whose display is set elsewhere that it is a grid.
    if (/^(grid-)?(row-|column-)?gap$/.test(node.property))
      for (const selector of this.rule.prelude.children.toArray().map(csstree.generate)) {
        const display = displays.get(selector) ?? "";
        if (/flex/.test(display) || !/grid/.test(display + node.property))
          check(["css.properties.gap.flex_context"], selector);
      }
  });
}

checkScript();
checkSheet();
for (const [, tag] of built("index.html").matchAll(/<([a-z]+)/g)) check([`html.elements.${tag}`], "index.html");
for (const [fault, places] of faults) console.error(`${fault}:\n    ${[...places].join("\n    ")}`);
if (faults.size) console.error("Do without these, or list in extras.json those that the page can lack.");
process.exitCode = faults.size ? 1 : 0;
