// Draws nodes and edges with vis-network, which is loaded when first needed.

import { el, shorten } from "./dom.js";

const COLOURS = { Word: "--v", Sense: "--r", Synset: "--n", ILI: "--warm", Concept: "--a", Domain: "--good" };
const networks = new WeakMap();
let library = null;

function load() {
  library ??= new Promise((resolve, reject) => {
    const onerror = () => ((library = null), reject(new Error("The drawing library did not load.")));
    document.head.append(el("script", { src: "vis/vis-network.min.js", onload: resolve, onerror }));
  });
  return library;
}

export const relationName = (type) => type.toLowerCase().replaceAll("_", " ");

/**
 * Draw nodes {id, caption, kind, gloss, centre, x, y} and edges {from, to, type, dashes}.
 * Nodes without a place find their own. A click on one calls visit(node).
 */
export async function draw(container, { nodes, edges }, visit) {
  await load();
  const style = getComputedStyle(container);
  const colour = (name) => style.getPropertyValue(name).trim();
  const data = {
    nodes: nodes.map(({ id, caption, kind, gloss, centre, x, y }) => {
      const border = colour(centre ? "--accent" : COLOURS[kind] ?? "--muted");
      const lit = { border, background: centre ? border : colour("--wash") };
      return {
        id, x, y,
        label: shorten(caption, 28),
        title: el("div", {}, el("strong", {}, caption), el("div", {}, gloss), `${kind} ${id}`),
        color: { border, background: centre ? border : colour("--card"), hover: lit, highlight: lit },
        font: { color: colour(centre ? "--on-accent" : "--ink"), size: centre ? 17 : 14 },
      };
    }),
    edges: edges.map(({ from, to, type, dashes = false }) =>
      ({ from, to, dashes, label: relationName(type) })),
  };
  const placed = nodes.every((node) => node.x !== undefined);
  networks.get(container)?.destroy();
  const network = new vis.Network(container, data, {
    nodes: { shape: "box", margin: 8, borderWidth: 1.5, labelHighlightBold: false, font: { face: style.fontFamily } },
    edges: {
      arrows: { to: { enabled: true, scaleFactor: 0.55 } },
      color: { color: colour("--muted"), opacity: 0.55, inherit: false },
      font: { size: 11, face: style.fontFamily, color: colour("--muted"), strokeColor: colour("--card"), strokeWidth: 5, align: "middle" },
      smooth: !placed && { type: "curvedCW", roundness: 0.1 }, // parts an edge from its inverse
    },
    layout: { randomSeed: 1, improvedLayout: nodes.length < 100 },
    physics: { enabled: !placed, barnesHut: { springLength: 85, springConstant: 0.12, centralGravity: 0.5, gravitationalConstant: -3500 } },
    interaction: { hover: true, tooltipDelay: 150, keyboard: { enabled: true, bindToWindow: false, autoFocus: false } },
  });
  networks.set(container, network);
  network.once("stabilizationIterationsDone", () => network.setOptions({ physics: false }));
  network.on("click", ({ nodes: [id] }) => id !== undefined && visit(nodes.find((n) => n.id === id)));
}
