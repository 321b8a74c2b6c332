// The stage shows, hides and highlights the marks of a scene. Python computed all of them.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

// A span is a run of leaves, [start, end). Steps are [first, last].
const numbers = (text) => text?.split(" ").map(Number);
const tracked = (node) => ({ node, span: numbers(node.dataset.span), steps: numbers(node.dataset.steps) });
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

class Stage {
  constructor(root) {
    this.root = root;
    this.panels = {};
    this.find = (name) => root.querySelector(`.hct-${name}`);
  }

  load(scene) {
    this.scene = scene;
    this.root.dataset.layout = scene.layout;
    this.root.style.setProperty("--columns", Object.keys(scene.panels).length);
    for (const [name, svg] of Object.entries(this.panels)) {
      if (!scene.panels[name]) svg.remove(), delete this.panels[name];
    }
    for (const [name, panel] of Object.entries(scene.panels)) {
      // A panel's element outlives its scene, so that a drag can go on while scenes arrive.
      const svg = (this.panels[name] ??= this.newPanel(name));
      svg.setAttribute("viewBox", `0 0 ${panel.width} ${panel.height}`);
      svg.setAttribute("aria-label", panel.description);
      svg.dataset.drag = panel.handle?.axis ?? "";
      svg.innerHTML = `<g>${panel.under}</g><g class="hct-beat"></g><g>${panel.over}</g>`;
    }
    this.marks = [...this.root.querySelectorAll("svg [data-span], svg [data-steps]")].map(tracked);
  }

  newPanel(name) {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    svg.setAttribute("role", "img");
    svg.dataset.panel = name;
    if (name === "heat") this.find("matrix").append(svg);
    else if (name === "points") this.find("matrix").before(svg);
    else this.find("caption").before(svg);
    return svg;
  }

  show(beat) {
    this.beat = beat;
    this.clusters = new Array(this.scene.leaves);
    for (const [start, end, colour, first, last] of this.scene.colourings) {
      if (first <= beat.step && beat.step <= last) this.clusters.fill({ start, end, colour }, start, end);
    }
    this.find("heading").textContent = beat.heading;
    this.find("table").innerHTML = beat.table ?? "";
    this.find("matrix").classList.toggle("hct-excerpt", beat.excerpt);
    this.find("row").innerHTML = this.scene.rows[beat.number] ?? "";
    this.find("scipy").hidden = !this.scene.rows[beat.number];
    this.tell(beat, false);
  }

  // Draws what a beat or a cell's note has to say. `alone` dims everything else.
  tell({ caption, marks, lit }, alone) {
    if (caption !== this.caption) this.find("caption").innerHTML = this.caption = caption;
    for (const [name, svg] of Object.entries(this.panels)) {
      const markup = marks[name] ?? this.beat.marks[name] ?? "";
      const layer = svg.children[1];
      if (layer.markup !== markup) layer.innerHTML = layer.markup = markup;
    }
    this.names = [...this.root.querySelectorAll("th[data-span], b[data-span]")].map(tracked);
    this.light(lit, alone);
    // Measured just before painting, so that a quick drag lays the page out once a frame.
    cancelAnimationFrame(this.fitting);
    this.fitting = requestAnimationFrame(() => this.fitCaption());
  }

  fitCaption() {
    const box = this.find("caption");
    for (const shrink of ["1", "0.86", "0.74"]) {
      box.style.setProperty("--shrink", shrink);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }

  light(spans, alone) {
    const step = this.beat.step;
    for (const mark of [...this.marks, ...this.names]) {
      const { node, span, steps } = mark;
      const shown = !steps || (steps[0] <= step && step <= steps[1]);
      if (shown !== mark.shown) node.classList.toggle("hct-off", !(mark.shown = shown));
      if (!shown || !span) continue;
      const cluster = this.clusters[span[0]];
      const colour = cluster && span[1] <= cluster.end ? cluster.colour : "";
      const lit = spans.some(([start, end]) => start <= span[0] && span[1] <= end);
      if (colour !== mark.colour) node.dataset.colour = mark.colour = colour;
      if (lit !== mark.lit) node.classList.toggle("hct-lit", (mark.lit = lit));
    }
    this.root.classList.toggle("hct-alone", alone);
  }

  // Explains the cell, or lights the cluster, that this element belongs to.
  point(target) {
    const cell = target?.closest("tbody td");
    const owner = target?.closest("[data-span]");
    const note = this.scene.notes[cell?.dataset.note];
    if (note) return this.tell(note, true);
    if (this.caption !== this.beat.caption) this.tell(this.beat, false);
    const spans = cell ? this.spansOf(cell) : owner ? [this.clusterOf(owner)] : [];
    this.light(spans.length ? spans : this.beat.lit, spans.length > 0);
  }

  spansOf(cell) {
    const heads = [cell.parentElement.cells[0], cell.closest("table").rows[0].cells[cell.cellIndex]];
    return heads.map((head) => numbers(head.dataset.span)).filter(Boolean);
  }

  // A point in a picture stands for its whole cluster.
  clusterOf(node) {
    const [start, end] = numbers(node.dataset.span);
    const cluster = end - start === 1 && node.closest("svg") && this.clusters[start];
    return cluster ? [cluster.start, cluster.end] : [start, end];
  }

  // Where a pointer event is, in a panel's own units.
  place(svg, event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  }
}
