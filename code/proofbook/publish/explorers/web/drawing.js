// Draws an explorer's layout as SVG, once, and then only moves its marks.

const TICK = 4;
const LINE = 19; // from one row of lettering to the next

function add(parent, tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  parent.append(made);
  return made;
}

/** Text in which the letters between dollars are italic. */
function write(parent, words, attributes) {
  const text = add(parent, "text", attributes);
  for (const [index, piece] of words.split("$").entries()) {
    add(text, "tspan", index % 2 ? { "font-style": "italic" } : {}).textContent = piece;
  }
  return text;
}

function drawAxes(svg, { box: [left, top, width, height], x, y }, place) {
  const axes = add(svg, "g", { class: "axes", "text-anchor": "middle" });
  const bottom = top + height;
  let rules = "";
  if (x.name || x.ticks.length) rules += `M${left} ${bottom}h${width}`;
  if (y.name || y.ticks.length) rules += `M${left} ${top}v${height}`;
  for (const [index, tick] of x.ticks.entries()) {
    const [across] = place([tick, 0]);
    rules += `M${across} ${bottom}v${TICK}`;
    write(axes, x.labels[index], { class: "tick", x: across, y: bottom + TICK + LINE / 2 });
  }
  let margin = 0;
  for (const [index, tick] of y.ticks.entries()) {
    const [, down] = place([0, tick]);
    const at = { class: "tick", x: left - TICK - 2, y: down, "text-anchor": "end" };
    rules += `M${left} ${down}h${-TICK}`;
    write(axes, y.labels[index], at);
    margin = Math.max(margin, TICK + 7 * y.labels[index].length);
  }
  add(axes, "path", { d: rules });
  write(axes, x.name, { x: left + width / 2, y: bottom + TICK + 1.5 * LINE });
  const corner = `${left - margin - 0.85 * LINE} ${top + height / 2}`;
  write(axes, y.name, { transform: `translate(${corner}) rotate(-90)` });
}

/** Adds one mark, and gives the function that moves it to some points. */
function drawMark(svg, plot, { kind, colour, size, opacity, text, anchor }) {
  if (kind === "label") {
    const label = write(svg, text, { class: kind, fill: colour, "text-anchor": anchor });
    return ([point]) => label.setAttribute("transform", `translate(${point})`);
  }
  const paint = kind === "area" ? { fill: colour } : { fill: "none", stroke: colour };
  const path = add(plot, "path", { class: kind, opacity, "stroke-width": size, ...paint });
  // A dot is a stroke of no length, with a round or a square cap.
  const [joint, end] = kind === "dots" || kind === "squares" ? ["h0M", "h0"] : ["L", ""];
  return (points) => path.setAttribute("d", `M${points.join(joint)}${end}`);
}

function drawPanel(svg, panel) {
  const { box, x, y } = panel;
  const [left, top, width, height] = box;
  const share = (value, { low, high }) => (value - low) / (high - low);
  const place = ([across, up]) =>
    [left + width * share(across, x), top + height * (1 - share(up, y))].map((n) => n.toFixed(2));
  const plot = add(svg, "svg", { x: left, y: top, width, height, viewBox: box.join(" ") });
  plot.ariaHidden = true;
  drawAxes(svg, panel, place);
  return panel.marks.map((mark) => {
    const move = drawMark(svg, plot, mark);
    return (points) => move(points.map(place));
  });
}

/** Adds the picture to an element, and gives the function that draws a scene's marks in it. */
export function draw(parent, { width, height, panels }, description) {
  const viewBox = `0 0 ${width} ${height}`;
  const svg = add(parent, "svg", { viewBox, role: "img", "aria-label": description });
  const movers = panels.flatMap((panel) => drawPanel(svg, panel));
  return (marks) => {
    for (const [index, move] of movers.entries()) move(marks[index]);
  };
}
