// A text with its senses.

import { post } from "./api.js";
import * as corrections from "./corrections.js";
import { $, acceptFiles, count, el, fill, languageMenu, languageName, onSubmit, rove } from "./dom.js";
import { candidates } from "./senses.js";

const { spanOf } = corrections;
const EXAMPLES = {
  en: "The bank raised its interest rates, so we gave up the house on the bank of the river.",
  pl: "Na wzgórzu stoi stary zamek. Klucz nie pasuje do zamka w drzwiach.",
  ro: "Am depus banii la bancă, apoi m-am așezat pe o bancă în parc.",
};

let shown = null; // the analysis, with its text, its method and the rival's words
let chosen = null; // {word, part}: part is the word itself, or one of a multiword's words
let nodes = new Map(); // word -> its elements; "gave it up" has two
const words = new WeakMap(); // element -> word

async function analyse(signal) {
  const text = $("text").value;
  const methods = [...new Set([$("method").value, $("rival").value])].filter(Boolean);
  const [ours, theirs] = await Promise.all(
    methods.map((method) => post("analyse", { text, lang: $("lang").value, method }, signal)));
  const others = theirs?.words.flatMap((word) => [word, ...word.parts]);
  const rival = others && new Map(others.map((word) => [spanOf(word), word]));
  const before = shown?.text === text && chosen && spanOf(chosen.word);
  shown = { ...ours, text, methods, rival };
  drawText();
  const first = shown.words.find((word) => spanOf(word) === before)
    ?? shown.words.find((word) => word.ranking.length > 1) ?? shown.words[0];
  choose(first);
  nodes.get(first)?.[0]?.setAttribute("tabindex", 0);
}

const differs = (word) => !!shown.rival && shown.rival.get(spanOf(word))?.choice !== word.choice;

/** Return a word's stretches of text: tokens that follow each other make one. */
function runs(word) {
  const found = [];
  word.spans.forEach(([start, end], at) => {
    if (at && word.tokens[at] === word.tokens[at - 1] + 1) found.at(-1).end = end;
    else found.push({ start, end, word });
  });
  return found;
}

function drawText() {
  const letters = [...shown.text]; // offsets count code points
  const slice = (start, end) => letters.slice(start, end).join("");
  const pieces = [];
  let done = 0;
  nodes = new Map(shown.words.map((word) => [word, []]));
  for (const { start, end, word } of shown.words.flatMap(runs).sort((a, b) => a.start - b.start)) {
    // The words of a contraction share one span, so the later ones are shown beside it.
    const written = start < done ? `(${shown.senses[word.ranking[0][0]].lemma})` : slice(start, end);
    // A caption can be wider than its word, and would push the punctuation away.
    const marks = start < done ? "" : slice(end, end + 4).match(/^[.,;:!?…)"”»]+(?=\s|$)/)?.[0] ?? "";
    const node = el("span", { class: "word", role: "button", tabindex: -1 },
      el("span", {}, el("u", {}, written), marks));
    pieces.push(slice(done, start), node);
    nodes.get(word).push(node);
    words.set(node, word);
    done = Math.max(done, end + marks.length);
  }
  fill($("reading"), pieces, slice(done)).lang = shown.lang;
  const apart = shown.words.filter(differs).length;
  fill($("summary"),
    [shown.lang && languageName(shown.lang), `${count(shown.words.length, "word")} with senses`]
      .filter(Boolean).join(" · "),
    shown.rival && [" · ", el("mark", {}, `the methods differ on ${apart}`)]);
  $("welcome").hidden = true;
  $("result").hidden = false;
  paint();
}

function paint(some = shown.words) {
  const labels = corrections.labelsOf(shown);
  const field = $("caption").value;
  for (const word of some) {
    const labelled = [word, ...word.parts].find((each) => labels.has(spanOf(each)));
    const id = labelled
      ? labelled.ranking.find(([id]) => shown.senses[id].synset === labels.get(spanOf(labelled)))?.[0]
      : word.choice;
    const sense = shown.senses[id];
    nodes.get(word).forEach((node, at) => {
      node.dataset.pos = sense?.pos ?? "";
      node.title = sense?.gloss ?? "";
      node.classList.toggle("corrected", !!labelled);
      node.classList.toggle("differs", differs(word));
      node.classList.toggle("unsure", !labelled && word.ranking[0][1] < 0.5);
      const caption = [sense?.[field] ?? []].flat().join(", ");
      if (caption && !at) node.dataset.caption = caption;
      else delete node.dataset.caption;
    });
  }
}

function choose(word, part = word) {
  for (const node of $("reading").querySelectorAll(".chosen")) node.classList.remove("chosen");
  chosen = word && { word, part };
  if (!word) return fill($("word"), el("p", { class: "empty" }, "No word here has a sense."));
  for (const node of nodes.get(word)) node.classList.add("chosen");
  const opinions = shown.methods.map((method, at) =>
    ({ method, word: at ? shown.rival.get(spanOf(part)) : part }));
  const label = corrections.labelsOf(shown).get(spanOf(part));
  const { heading, list } = candidates(opinions, shown.senses, { label, correct });
  const readings = word.parts.length > 0 && el("div", { class: "chips" },
    [word, ...word.parts].map((each) => el("button",
      { "aria-current": each === part && "true", onclick: () => keepingFocus(word, each) },
      each.text)));
  fill($("word"), heading, readings, list);
}

/** Redraw the panel, and leave the focus on the same button. */
function keepingFocus(word, part) {
  const buttons = () => [...$("word").querySelectorAll("button")];
  const at = buttons().indexOf(document.activeElement);
  choose(word, part);
  buttons()[at]?.focus();
}

function correct(synset) {
  const { word, part } = chosen;
  corrections.set(shown, part, synset, part === word ? word.parts : [word]);
  paint([word]);
  keepingFocus(word, part);
}

export function start(about) {
  const form = $("text-form");
  const again = () => $("text").value && form.requestSubmit();
  languageMenu($("lang"), about);
  $("lang").value = about.lang ?? "";
  const methods = about.methods.filter((name) => !name.startsWith("wsdtool")); // needs a translation
  fill($("method"), methods.map((name) => new Option(name)));
  fill($("rival"), new Option("nothing", ""), methods.map((name) => new Option(name)));
  fill($("examples"), about.languages.filter((code) => code in EXAMPLES).map((code) => {
    const onclick = () => {
      $("text").value = EXAMPLES[code];
      if ($("lang").value) $("lang").value = code;
      again();
    };
    return el("button", { onclick }, languageName(code));
  }));
  onSubmit(form, analyse);
  acceptFiles($("text"), again);
  for (const id of ["lang", "method", "rival"]) $(id).addEventListener("change", again);
  $("caption").addEventListener("change", () => paint());
  corrections.start(() => shown && (paint(), choose(chosen?.word)));

  rove($("reading"), (node) => {
    if (words.get(node) === chosen?.word) return;
    choose(words.get(node));
    $("word").scrollTop = 0;
  });
  $("reading").addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const id = /^[1-9]$/.test(event.key) && chosen.part.ranking[event.key - 1]?.[0];
    if (id) correct(shown.senses[id].synset);
    else if (["Delete", "Backspace"].includes(event.key)) correct(null);
    else if (["Enter", " "].includes(event.key)) $("word").querySelector("button").focus();
    else return;
    event.preventDefault();
  });
  $("word").addEventListener("keydown", ({ key }) => {
    if (key === "Escape") nodes.get(chosen.word)[0].focus();
  });
}
