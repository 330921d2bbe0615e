/* global byId, make, count, report, table, megabytes */

// The section on JavaScript and Python: each unit's side and reason, on the source.

/**
 * @typedef {{name: string, kind: string, line: number, endLine: number, side: string, reason: string, functions: string[]}} ScriptPart
 * @typedef {{path: string, text: string, parts: ScriptPart[]}} ScriptSource
 * @typedef {{name: string, entries: string[], callsOut: string[], members: string[], declassifications: string[], files: ScriptSource[]}} ScriptProgram
 * @typedef {{programs: ScriptProgram[], optimizing: boolean, otherBytes: number,
 *   engine: {group: string, artifact: string, version: string, size: Size}[]}} Scripts
 */

/** @type {(part: ScriptPart, lines: string[]) => HTMLElement} */
function describePart(part, lines) {
  const text = lines.slice(part.line - 1, part.endLine).map((line, index) => `${String(part.line + index).padStart(4)}  ${line}`);
  const within = part.functions.length > 0 ? `. With it go ${part.functions.join(", ")}` : "";
  const row = make("div.part", make("pre", text.join("\n")), make("p", make("strong", part.side), ` because ${part.reason}${within}.`));
  row.classList.add(part.side);
  return row;
}

/** @param {ScriptSource} source */
function describeSource({ path, text, parts }) {
  const lines = text.split("\n");
  const inside = parts.filter((part) => part.side !== "untrusted").length;
  const summary = make("summary", make("code", path), make("span.note", ` ${count(inside)} of ${count(parts.length)} parts are inside`));
  return Object.assign(make("details", summary, ...parts.map((part) => describePart(part, lines))), { open: inside > 0 });
}

/** @param {ScriptProgram} program */
function describeProgram(program) {
  /** @type {[string, string[]][]} */
  const lists = [
    ["Entries", program.entries],
    ["Calls out", program.callsOut],
    ["Members that the host may use", program.members],
    ["Declassifications", program.declassifications],
  ];
  const rows = lists.map(([title, names]) => [title, make("code", names.join(", ") || "none")]);
  return make("section", make("h3", program.name), table(rows), ...program.files.map(describeSource));
}

if (report.scripts) {
  const { programs, engine, otherBytes } = report.scripts;
  const jars = engine.map((jar) => [make("code", `${jar.group}:${jar.artifact}:${jar.version}`), `${count(jar.size.methods)} methods`]);
  byId("scripts").hidden = false;
  byId("scripts").append(
    make("p.note", "The enclave follows secrets as a script runs, but not branches on them. Comments are left out here, and ••• is a literal that the host must not see."),
    ...programs.map(describeProgram),
    make("h3", "Engine"),
    make("p.note", `These jars are trusted whole, as are ${megabytes(otherBytes)} of scripts, their library and Cleave's runtime for them. The map below leaves all of that out.`),
    table(jars),
  );
}
