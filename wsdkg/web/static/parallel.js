// A text and its translation, with a line between linked words.

import { post } from "./api.js";
import { $, acceptFiles, el, fill, languageMenu, languageName, onSubmit, rove } from "./dom.js";
import { candidates } from "./senses.js";

const EXAMPLE = {
  source: "Am depus banii la o bancă din oraș.\nBătrânul stătea pe o bancă în parc.",
  target: "I deposited the money at a bank in town.\nThe old man was sitting on a bench in the park.",
};

let shown = null;
const tokens = new WeakMap(); // element -> {word, lines}

function drawPair({ line, source, target, links }) {
  const sense = (word) => shown.senses[word?.choice];
  const [above, below] = [source, target].map((side) => side.tokens.map((form, at) => {
    const word = side.words.find((each) => each.tokens.includes(at));
    const attributes = { "data-pos": sense(word)?.pos, title: sense(word)?.gloss };
    const node = el("span", { class: "word", role: "button", tabindex: -1, ...attributes },
      el("span", {}, el("u", {}, form)));
    tokens.set(node, { word, lines: [] });
    return node;
  }));
  const lines = links.map((link) => {
    const ends = [above[link.source], below[link.target]];
    const [ours, theirs] = ends.map((node) => sense(tokens.get(node).word)?.ili);
    const path = el("path", { class: ours && ours === theirs && "shared" });
    for (const node of ends) tokens.get(node).lines.push({ path, ends });
    return { path, ends };
  });
  const picture = el("svg", { "aria-hidden": "true" }, lines.map(({ path }) => path));
  const block = el("div", { class: "linked prose" },
    el("div", { lang: shown.lang }, above), picture, el("div", { lang: shown.target_lang }, below));
  // The words have their places only once they are laid out, and move with the window.
  new ResizeObserver(() => {
    const { left, height } = picture.getBoundingClientRect();
    for (const { path, ends } of lines) {
      const [a, b] = ends.map((node) => node.getBoundingClientRect())
        .map((box) => box.left + box.width / 2 - left);
      path.setAttribute("d", `M${a} 2C${a} ${height / 2} ${b} ${height / 2} ${b} ${height - 2}`);
    }
  }).observe(block);
  return el("figure", { "aria-label": `Line ${line}` }, block);
}

function choose(node) {
  const { word, lines } = tokens.get(node);
  for (const old of $("pairs").querySelectorAll(".chosen")) old.classList.remove("chosen");
  const partners = lines.map(({ ends }) => ends.find((end) => end !== node));
  for (const part of [node, ...partners, ...lines.map(({ path }) => path)]) part.classList.add("chosen");
  const linked = el("p", {}, partners.length
    ? ["Linked to ", el("strong", {}, partners.map((each) => each.textContent).join(" "))]
    : "Linked to no word");
  const { heading, list } = word
    ? candidates([{ method: shown.method, word }], shown.senses)
    : { heading: el("h2", {}, node.textContent) };
  fill($("linked"), heading, linked, list).scrollTop = 0;
}

async function link(signal) {
  const method = $("parallel-method").value;
  const texts = { source: $("source").value, target: $("target").value };
  const langs = { lang: $("source-lang").value, target_lang: $("target-lang").value };
  shown = { ...(await post("align", { ...texts, ...langs, method }, signal)), method };
  const legend = el("div", { class: "legend" },
    el("span", {}, `${languageName(shown.lang)} above, ${languageName(shown.target_lang)} below`),
    el("span", { class: "shared" }, "both words have the same concept"));
  fill($("pairs"), shown.pairs.map(drawPair), legend).hidden = false;
  const first = $("pairs").querySelector(".word[data-pos]") ?? $("pairs").querySelector(".word");
  first.tabIndex = 0;
  choose(first);
}

export function start(about) {
  languageMenu($("source-lang"), about);
  languageMenu($("target-lang"), about);
  fill($("parallel-method"), about.methods.map((name) => new Option(name))).value = "wsdtool";
  onSubmit($("parallel-form"), link);
  rove($("pairs"), choose);
  for (const id of ["source", "target"]) acceptFiles($(id));
  $("parallel-example").hidden = !["ro", "en"].every((code) => about.languages.includes(code));
  $("parallel-example").addEventListener("click", () => {
    for (const id of ["source", "target"]) $(id).value = EXAMPLE[id];
    [$("source-lang").value, $("target-lang").value] = ["ro", "en"];
    $("parallel-form").requestSubmit();
  });
}
