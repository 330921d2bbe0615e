// Finds the file that an import names, as Node does.
"use strict";

/** @typedef {(path: string) => string | null} Read */

/** @param {string} folder @param {string} path */
function join(folder, path) {
  /** @type {string[]} */
  const parts = [];
  for (const step of `${folder}/${path}`.split("/")) {
    if (step === ".." && parts.length > 0 && parts.at(-1) !== "..") {
      parts.pop();
    } else if (step !== "." && step !== "") {
      parts.push(step);
    }
  }
  return parts.join("/");
}

/** @param {string} path */
const folderOf = (path) => join(path, "..");

/** How many folders above the root are searched for packages. */
const MOST_ABOVE = 8;

/** A file's folder, and those around it. @param {string} path */
function foldersAround(path) {
  const folders = [folderOf(path)];
  while (!folders[folders.length - 1].startsWith("../".repeat(MOST_ABOVE))) {
    folders.push(folderOf(folders[folders.length - 1]));
  }
  return folders;
}

class Resolver {
  /** @type {Map<string, any>} */
  #manifests = new Map();
  #read;

  /** @param {Read} read */
  constructor(read) {
    this.#read = read;
  }

  /** @param {string} folder */
  #manifest(folder) {
    if (!this.#manifests.has(folder)) {
      try {
        this.#manifests.set(folder, JSON.parse(this.#read(join(folder, "package.json")) ?? "null"));
      } catch {
        this.#manifests.set(folder, {});
      }
    }
    return this.#manifests.get(folder);
  }

  /** The `type` of the nearest package.json. @param {string} path @returns {string | undefined} */
  typeOf(path) {
    const folder = foldersAround(path).find((around) => this.#manifest(around) !== null);
    return folder === undefined ? undefined : this.#manifest(folder).type;
  }

  /** @param {string} path @returns {string | undefined} */
  #file(path) {
    const main = this.#manifest(path)?.main;
    const stems = [
      path,
      ...(typeof main === "string" ? [join(path, main), join(path, `${main}/index`)] : []),
    ];
    return [...stems, join(path, "index")]
      .flatMap((stem) => ["", ".js", ".json", ".node"].map((ending) => stem + ending))
      .find((candidate) => candidate !== "" && this.#read(candidate) !== null);
  }

  /** @param {string} from @param {string} name @param {"import" | "require"} condition */
  resolve(from, name, condition) {
    if (/^\.\.?(\/|$)/.test(name)) {
      return this.#file(join(folderOf(from), name));
    }
    const [, owner, rest] = /^((?:@[^/]+\/)?[^/]*)(.*)$/s.exec(name) ?? [];
    for (const folder of owner ? foldersAround(from) : []) {
      const root = join(folder, `node_modules/${owner}`);
      const exported = this.#manifest(root)?.exports;
      const target = exported ? pick(exported, `.${rest}`, condition) : `.${rest}`;
      const found = target === undefined ? undefined : this.#file(join(root, target));
      if (found !== undefined) {
        return found;
      }
    }
    return undefined;
  }
}

/**
 * Follows the `exports` of a package.json.
 * @param {any} entry @param {string} subpath @param {string} condition @returns {string | undefined}
 */
function pick(entry, subpath, condition) {
  if (typeof entry === "string" || entry === null) {
    return subpath === "." ? (entry ?? undefined) : undefined;
  }
  for (const [key, value] of Object.entries(entry)) {
    const [before, after] = key.split("*");
    let found;
    if (key === subpath) {
      found = pick(value, ".", condition);
    } else if (after !== undefined && subpath.startsWith(before) && subpath.endsWith(after)) {
      const middle = subpath.slice(before.length, subpath.length - after.length);
      found = pick(value, ".", condition)?.replaceAll("*", middle);
    } else if (Array.isArray(entry) || [condition, "node", "default"].includes(key)) {
      found = pick(value, subpath, condition);
    }
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

module.exports = { Resolver, folderOf };
