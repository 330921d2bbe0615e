/* global byId, make, count */

// The section on secrets, which is all that the page of a refused build has.

/**
 * @typedef {{place: string, what: string}} Step
 * @typedef {{exit: string, implicit: boolean, path: Step[]}} Leak
 * @typedef {{how: string, at: Step, path: Step[]}} Release
 * @typedef {{mode: string, enforced: boolean, sources: Step[], leaks: Leak[], releases: Release[], unfollowed: string[]}} SecretFlows
 */

const MOST_OPEN = 10;

/** @type {Record<string, string>} */
const MODES = {
  explicit: "The build followed each secret through all that is computed from it, but not through branches on it.",
  implicit: "The build followed each secret through all that is computed from it, and through branches on it.",
  runtime: "The enclave follows secrets as it runs, and fails a call before one leaves. It does not follow branches on them.",
  off: "The build followed no secret.",
};

/** @type {(path: Step[]) => HTMLElement} */
const pathOf = (path) => make("ol.path", ...path.map((step) => make("li", make("code", step.place), " ", make("span", step.what))));

/** @type {(leak: Leak, open: boolean) => HTMLElement} */
function describeLeak({ exit, implicit, path }, open) {
  const summary = make("summary", `A secret reaches ${exit}${implicit ? ", through a branch on it" : ""}`);
  return Object.assign(make("details", summary, pathOf(path)), { open });
}

/** @param {Release} release */
function describeRelease({ how, at, path }) {
  const note = path.length === 0 ? "no secret reaches it" : how.replace("-", " ");
  return make("details", make("summary", make("code", at.place), " ", make("span.note", note)), pathOf(path.length === 0 ? [at] : path));
}

/** @type {(id: string, title: string, note: string, items: HTMLElement[]) => HTMLElement} */
function listing(id, title, note, items) {
  const parts = items.length > 0 ? [make("p.note", note), ...items] : [];
  return Object.assign(make("section", make("h3", `${title} (${count(items.length)})`), ...parts), { id });
}

/** @param {{secrets: SecretFlows, scripts?: unknown}} report */
function showSecrets({ secrets: { mode, enforced, sources, leaks, releases, unfollowed }, scripts }) {
  if (sources.length + releases.length === 0) {
    // A script's secrets are in its own section.
    byId("secrets").hidden = scripts !== undefined;
    byId("secrets").append(make("p", mode === "off" ? MODES.off : "The build found no secret to follow. Mark one with @Secret."));
    return;
  }
  const checked = mode === "runtime";
  const described = leaks.map((leak, index) => describeLeak(leak, !checked && index < MOST_OPEN));
  const exits = checked
    ? listing("leaks", "Exits checked at run time", "The build could not rule these paths out.", described)
    : listing("leaks", "Leaks", "Each path runs from a source to an exit.", described);
  exits.classList.toggle("leaking", !checked && leaks.length > 0);
  /** @type {(explicit: boolean) => HTMLElement[]} */
  const released = (explicit) => releases.filter(({ how }) => (how === "declassified") === explicit).map(describeRelease);
  byId("secrets").append(
    make("p", make("code", `flows = "${mode}"`), ` ${MODES[mode]}`, enforced ? "" : " No secret is marked, so a leak is only a warning."),
    exits,
    listing("declassifications", "Declassifications", "The host may learn each of these values, as often as it asks. Sign off each one.", released(true)),
    listing("releases", "Released by default", "Signatures, sealed or encrypted data, and public keys.", released(false)),
    listing("sources", "Sources", "Nothing else counts as a secret.", sources.map((step) => make("div.source", make("code", step.place), " ", step.what))),
    ...(unfollowed.length === 0
      ? []
      : [listing("unfollowed", "Libraries not followed", "They are too large. Calls into them were judged by their signatures, and what they log was not seen.", unfollowed.map((name) => make("div", make("code", name))))]),
  );
}

showSecrets(JSON.parse(byId("report").textContent ?? ""));
