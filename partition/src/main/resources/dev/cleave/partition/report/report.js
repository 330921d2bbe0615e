/* global byId, make, count, squarify */

/**
 * @typedef {{name: string, why: number}} MethodEntry
 * @typedef {{name: string, bytes: number, why: number, methods: MethodEntry[]}} ClassEntry
 * @typedef {{libraries: {name: string, classes: ClassEntry[]}[], steps: {from: number, text: string}[]}} Code
 * @typedef {{classes: number, methods: number, bytes: number}} Size
 * @typedef {{name: string, reason: string, profile: Record<string, string[]>}} Entry
 * @typedef {{backend: string, shred: string, measurement: string, entries: Entry[], callsOut: Entry[],
 *   input: Size, tcb: Size & {application: Size, cleave: Size, jdk: Size, engine?: Size},
 *   nativeCode: {bytes: number, files: Record<string, number>}, grants: Record<string, string[]>,
 *   shields?: Record<string, string[]>, remote?: Record<string, string[]>, sealingRoot?: string, scripts?: Scripts,
 *   insecureWithout: string[], unresolved: string[],
 *   warnings: {place: string, cause: string, fix: string}[]}} BuildReport
 * @typedef {{name: string, weight: number, hue: number, parent?: Part, children: Part[], type?: ClassEntry}} Part
 */

const MOST_RESULTS = 200;
const GROUP_HEADING = 20;
const CHARACTER_WIDTH = 7;

/** @type {BuildReport} */
const report = JSON.parse(byId("report").textContent ?? "");
/** @type {Code} */
const code = JSON.parse(byId("code").textContent ?? "");

/** @type {(text: string, action: () => void) => HTMLElement} */
const link = (text, action) => Object.assign(make("button.link", text), { onclick: action });
/** @type {(rows: (Node | string)[][]) => HTMLElement} */
const table = (rows) => make("table", ...rows.map((row) => make("tr", ...row.map((cell) => make("td", cell)))));
/** @type {(bytes: number) => string} */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e6 ? 2 : 1)} MB`;

/** The tree of libraries, packages and classes. */
function buildTree() {
  /** @type {Part} */
  const root = { name: "Enclave", weight: 0, hue: 0, children: [] };
  /** @type {(parent: Part, name: string, hue: number) => Part} */
  const add = (parent, name, hue) => parent.children[parent.children.push({ name, weight: 0, hue, parent, children: [] }) - 1];
  code.libraries.forEach((library, index) => {
    const top = add(root, library.name, (30 + 137 * index) % 360);
    /** @type {Map<string, Part>} */
    const packages = new Map();
    for (const type of library.classes) {
      const dot = type.name.lastIndexOf(".");
      const name = dot < 0 ? "(no package)" : type.name.slice(0, dot);
      const holder = packages.get(name) ?? add(top, name, top.hue);
      packages.set(name, holder);
      const leaf = Object.assign(add(holder, type.name.slice(dot + 1), top.hue), { type });
      for (const part of [leaf, holder, top, root]) {
        part.weight += type.methods.length;
      }
    }
  });
  return root;
}

const root = buildTree();
const leaves = root.children.flatMap((library) => library.children).flatMap((holder) => holder.children);
let shown = root;

/** @type {(part: Part) => Part[]} */
const largestFirst = (part) => [...part.children].sort((a, b) => b.weight - a.weight);

/**
 * A package loses its first segments until it fits.
 *
 * @type {(part: Part, width: number) => string}
 */
function shorten(part, width) {
  const segments = part.parent === root ? [part.name] : part.name.split(".");
  while (segments.length > 1 && (segments.join(".").length + 1) * CHARACTER_WIDTH > width) {
    segments.shift();
  }
  return width > 4 * CHARACTER_WIDTH ? segments.join(".") : "";
}

/** @type {(part: Part, box: Box, nested: boolean) => HTMLElement[]} */
function tiles(part, box, nested) {
  const children = largestFirst(part).filter((child) => child.weight > 0);
  const boxes = squarify(children.map((child) => child.weight), box);
  return children.flatMap((child, index) => {
    const { x, y, width, height } = boxes[index];
    const open = nested && child.children.length > 0 && width > 60 && height > 3 * GROUP_HEADING;
    const label = open ? `${child.name} · ${count(child.weight)}` : height > 20 ? shorten(child, width) : "";
    const tile = make("button.tile", make("span", label));
    tile.classList.toggle("group", open);
    tile.title = `${child.name}: ${count(child.weight)} methods`;
    tile.onclick = () => select(child);
    Object.assign(tile.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${open ? GROUP_HEADING : height}px`,
      background: open ? "" : `hsl(${child.hue} 55% ${70 + 4 * (index % 4)}%)`,
    });
    const inner = { x, y: y + GROUP_HEADING, width, height: height - GROUP_HEADING };
    return open ? [tile, ...tiles(child, inner, false)] : [tile];
  });
}

function draw() {
  const map = byId("map");
  map.replaceChildren(...tiles(shown, { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight }, true));
  /** @type {(part: Part) => (Node | string)[]} */
  const trail = (part) => [...(part.parent ? [...trail(part.parent), " › "] : []), link(part.name, () => select(part))];
  byId("crumbs").replaceChildren(...trail(shown));
}

/** @param {number} last */
function chain(last) {
  /** @type {string[]} */
  const lines = [];
  for (let step = last; step >= 0; step = code.steps[step].from) {
    lines.unshift(code.steps[step].text);
  }
  const [why = "the image is not shredded, or jlink made it", ...places] = lines;
  return make("div.chain", make("p.note", `It is here because ${why}`), make("ol", ...places.map((place) => make("li", place))));
}

/**
 * @param {Part} part
 * @param {MethodEntry} [method]
 */
function select(part, method) {
  const type = part.type;
  shown = type && part.parent ? part.parent : part;
  draw();
  const items = type
    ? type.methods.map((each) => link(each.name, () => select(part, each)))
    : largestFirst(part).map((child) => link(`${child.name} (${count(child.weight)})`, () => select(child)));
  byId("detail").replaceChildren(
    make("h3", type ? type.name + (method ? `#${method.name}` : "") : part.name),
    type ? chain((method ?? type).why) : "",
    make("p.note", `${count(part.weight)} methods with code${type ? "" : ". Pick a class to see why it is here."}`),
    make("ul", ...items.map((item) => make("li", item))),
  );
  byId("detail").scrollTop = 0;
}

/** @param {string} text */
function search(text) {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") {
    select(shown);
    return;
  }
  const found = leaves.flatMap((leaf) => {
    const { name, methods } = /** @type {ClassEntry} */ (leaf.type);
    return name.toLowerCase().includes(wanted)
      ? [{ name, action: () => select(leaf) }]
      : methods
          .map((method) => ({ name: `${name}#${method.name}`, action: () => select(leaf, method) }))
          .filter((result) => result.name.toLowerCase().includes(wanted));
  });
  byId("detail").replaceChildren(
    make("h3", found.length === 0 ? "Nothing in the enclave has that name" : `${count(found.length)} found`),
    make("ul", ...found.slice(0, MOST_RESULTS).map((result) => make("li", link(result.name, result.action)))),
    found.length > MOST_RESULTS ? make("p.note", `These are the first ${MOST_RESULTS}.`) : "",
  );
}

/** @type {(id: string, items: HTMLElement[]) => void} */
function fill(id, items) {
  byId(id).append(...(items.length > 0 ? items : [make("p", "None.")]));
}

/** @type {(rows: (Node | string)[][]) => HTMLElement[]} */
const tableIfAny = (rows) => (rows.length > 0 ? [table(rows)] : []);

/** @type {(lists: Record<string, string[]>) => HTMLElement[]} */
const tableOfLists = (lists) => tableIfAny(Object.entries(lists).flatMap(([kind, values]) => values.map((value) => [kind, make("code", value)])));

/** @param {Entry} entry */
function describeEntry(entry) {
  const places = Object.entries(entry.profile).map(([place, names]) => [place, make("code", names.join(", "))]);
  return make("details", make("summary", make("code", entry.name)), make("p.note", entry.reason), ...tableIfAny(places));
}

function summarize() {
  const { tcb, input, nativeCode } = report;
  const insecure = [
    ...(report.backend === "inline" ? ["The inline back end protects nothing."] : []),
    ...report.insecureWithout.map((name) => `It may run without ${name}.`),
  ];
  byId("identity").append(
    `Back end ${report.backend} · shredding ${report.shred}${report.sealingRoot ? ` · sealing root ${report.sealingRoot}` : ""} · measurement `,
    make("code", report.measurement),
    " ",
    make("span.alarm", insecure.join(" ")),
  );
  const parts = `${count(tcb.application.methods)} application, ${count(tcb.cleave.methods)} Cleave, ${count(tcb.jdk.methods)} JDK${tcb.engine ? `, ${count(tcb.engine.methods)} engine` : ""}`;
  const figures = [
    [`${count(tcb.methods)} methods`, `of ${count(input.methods)} unsplit: ${parts}`],
    [`${megabytes(tcb.bytes)} of bytecode`, `in ${count(tcb.classes)} classes`],
    [`${megabytes(nativeCode.bytes)} of native code`, nativeCode.bytes > 0 ? "mostly the JVM itself" : "it runs on the host's JVM"],
    [`${count(report.entries.length)} ${report.entries.length === 1 ? "entry" : "entries"}`, `calls out: ${count(report.callsOut.length)}, warnings: ${count(report.warnings.length)}`],
  ];
  byId("totals").append(...figures.map(([figure, note]) => make("div", make("strong", figure), note)));
}

summarize();
fill("entries", report.entries.map(describeEntry));
fill("calls-out", report.callsOut.map(describeEntry));
fill("shields", tableOfLists(report.shields ?? {}));
fill("remote", tableOfLists(report.remote ?? {}));
fill("grants", tableOfLists(report.grants));
fill("warnings", tableIfAny(report.warnings.map(({ place, cause, fix }) => [make("code", place), make("div", cause, make("p.note", fix))])));
fill("unresolved", tableIfAny(report.unresolved.map((call) => [make("code", call)])));
fill("native", tableIfAny(Object.entries(report.nativeCode.files).map(([file, bytes]) => [make("code", file), megabytes(bytes)])));
byId("search").oninput = (event) => search(/** @type {HTMLInputElement} */ (event.target).value);
window.onresize = draw;
select(root);
