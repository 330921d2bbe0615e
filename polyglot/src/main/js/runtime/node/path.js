// The path module, for POSIX.
"use strict";
const { wrongType } = require("./system.js");

/** @param {unknown} path */
function checked(path) {
  if (typeof path !== "string") {
    throw wrongType("path", "a string");
  }
  return path;
}

/** @param {string} path */
const isAbsolute = (path) => checked(path).startsWith("/");

/** The names in a path, with each "." and ".." that can be resolved gone. @param {string} path */
function stepsOf(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") {
      steps.pop();
    } else if (step !== "" && step !== "." && !(step === ".." && isAbsolute(path))) {
      steps.push(step);
    }
  }
  return steps;
}

/** @param {string} path */
function normalize(path) {
  const body = (isAbsolute(path) ? "/" : "") + stepsOf(path).join("/") || ".";
  return path.endsWith("/") && body !== "/" ? `${body}/` : body;
}

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter((path) => checked(path) !== "").join("/"));

/** @param {string} path */
function withoutLastSlashes(path) {
  let end = checked(path).length;
  while (path[end - 1] === "/") {
    end--;
  }
  return path.slice(0, end);
}

/** @param {string} path */
function dirname(path) {
  const slash = withoutLastSlashes(path).lastIndexOf("/");
  if (slash > 0) {
    return path.slice(0, slash);
  }
  return isAbsolute(path) ? "/" : ".";
}

/** @param {string} path */
function basename(path, suffix = "") {
  const name = withoutLastSlashes(path).split("/").at(-1) ?? "";
  const strips = name.endsWith(suffix) && (name !== suffix || path === suffix);
  return strips ? name.slice(0, name.length - suffix.length) : name;
}

/** @param {string} path */
function extname(path) {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 && name !== ".." ? name.slice(dot) : "";
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  const dir = withoutLastSlashes(path).includes("/") ? dirname(path) : root;
  const ext = extname(path);
  return { root, dir, base: basename(path), ext, name: basename(path, ext) };
}

/** @param {() => string} cwd */
function createPath(cwd) {
  /** @param {string[]} paths */
  function resolve(...paths) {
    const whole = paths.reduce(
      (base, path) => (isAbsolute(path) ? path : `${base}/${path}`),
      cwd(),
    );
    return `/${stepsOf(whole).join("/")}`;
  }

  /** @param {string} from @param {string} to */
  function relative(from, to) {
    const [up, down] = [stepsOf(resolve(from)), stepsOf(resolve(to))];
    while (up.length > 0 && up[0] === down[0]) {
      up.shift();
      down.shift();
    }
    return [...up.fill(".."), ...down].join("/");
  }

  const functions = { basename, dirname, extname, isAbsolute, join, normalize, parse };
  const path = { ...functions, relative, resolve, sep: "/", delimiter: ":" };
  return Object.assign(path, { posix: path });
}

module.exports = { createPath };
