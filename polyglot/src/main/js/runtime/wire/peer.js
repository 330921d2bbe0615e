// One end of the channel: it sends requests and serves them.
"use strict";
const { placeOf, siteIn } = require("../bundle.js");
const { LeakError } = require("../values.js");
const { applyChanges } = require("./copies.js");
const { classStub, functionStub } = require("./proxies.js");
const { Reader } = require("./reader.js");
const { References } = require("./references.js");
const { JAVA, SPLIT } = require("./requests.js");
const { Refusal, demand } = require("./tags.js");
const { Writer } = require("./writer.js");

/**
 * Stands between the channel and the script. The enclave's throws a LeakError for a secret.
 * @typedef {object} Door
 * @property {<T>(work: () => T) => T} serving wraps the serving of one request
 * @property {(code: Function, self: any, args: unknown[], key?: PropertyKey) => unknown} call
 * @property {(type: Function, args: unknown[]) => unknown} construct
 * @property {(object: any, key: PropertyKey) => unknown} get
 * @property {(object: any, key: PropertyKey, value: unknown) => void} set
 * @property {(variables: any, id: number) => unknown} read
 * @property {(exit: string) => void} through names the exit for the checks that follow
 * @property {(object: object) => void} check an object is about to be copied out
 * @property {(object: object) => void} checkUnwritten an argument is about to be compared
 * @property {(exit: string) => void} leaving a request is about to be sent
 * @property {(remote: object) => void} adopt a proxy or a stub has been made
 * @property {(error: unknown) => void} received the other side threw this
 * @property {(error: unknown) => unknown} failure what to send for an exception
 * @property {(object: object) => boolean} mayShare
 * @property {(object: object, key: PropertyKey) => boolean} mayUse
 */

/** @typedef {import("./copies.js").Copies} Copies */
/** @typedef {{slot: import("../bundle.js").Slot, value: unknown, copies: Copies | null}} Fetched */

class Peer {
  /** The other side's variables of which this side has a copy now. @type {Fetched[]} */
  #fetched = [];
  #depth = 0;
  #cross;

  /**
   * @param {import("../bundle.js").Bundle} bundle @param {import("../modules.js").Modules} modules
   * @param {Door} door @param {(tape: ArrayBuffer) => unknown} cross
   */
  constructor(bundle, modules, door, cross) {
    this.bundle = bundle;
    this.modules = modules;
    this.door = door;
    this.#cross = cross;
    this.references = new References(this);
    modules.announce = (file, step) => void this.request(["advance", file, step], "");
    for (const [key, slot] of Object.entries(bundle.slots)) {
      const id = Number(key);
      if (slot.access === "copy") {
        this.#defineFetched(id, slot);
      } else if (slot.access !== "here") {
        const stub = slot.access === "class" ? classStub(this, id, slot) : functionStub(this, id);
        modules.variables[`v${id}`] = stub;
        if (slot.access === "function") {
          this.references.stubs.set(stub, id);
        }
      }
    }
  }

  /** @param {number} id @param {import("../bundle.js").Slot} slot */
  #defineFetched(id, slot) {
    /** @type {Fetched} */
    const cell = { slot, value: undefined, copies: null };
    const fetch = () => {
      const reader = this.#exchange(["fetch", id], null);
      cell.value = reader.value;
      cell.copies = reader.copies;
      this.#fetched.push(cell);
      return cell.value;
    };
    Object.defineProperty(this.modules.variables, `v${id}`, {
      get: () => (cell.copies === null ? fetch() : cell.value),
      set: () => {
        this.#refuseChange(slot);
      },
    });
  }

  /** @param {import("../bundle.js").Slot} slot */
  #refuseChange(slot) {
    throw new Refusal(
      `${placeOf(this.bundle, slot.site)}: ${slot.name} was changed on the side that has only a ` +
        "copy of it. Change it in a function of the side that owns it.",
    );
  }

  /** The other side is about to run, and may change its variables. @param {boolean} all */
  forget(all) {
    if (this.#fetched.length === 0) {
      return;
    }
    const stale = this.#fetched.filter((cell) => all || !cell.slot.stable);
    this.#fetched = this.#fetched.filter((cell) => !stale.includes(cell));
    const copies = stale.map((cell) => cell.copies);
    stale.forEach((cell) => Object.assign(cell, { value: undefined, copies: null }));
    stale.forEach(({ slot }, index) => {
      this.door.through(`the host's variable ${slot.name}`);
      if (copies[index]?.changes().length) {
        this.#refuseChange(slot);
      }
    });
  }

  /** @param {unknown[]} message @param {string} exit its name in a leak's message */
  request(message, exit) {
    this.forget(false);
    return this.#exchange(message, exit).value;
  }

  /** @param {unknown[]} message @param {string | null} exit null if it carries no value */
  #exchange(message, exit) {
    const { references, door, modules } = this;
    modules.proceed();
    if (references.dropped.length > 0 && this.bundle.mode === "split") {
      this.#exchange(["drop", references.dropped.splice(0)], null);
    }
    if (exit !== null) {
      door.leaving(exit);
    }
    const writer = new Writer(references, null);
    writer.write(message);
    const reader = new Reader(this.#cross(writer.finish()), references, writer.objects);
    const [outcome, value, changes] = reader.message();
    if (changes !== undefined && this.bundle.mode === "split") {
      applyChanges(changes, writer.objects, references.classes);
    }
    if (outcome === "value") {
      return { value, copies: reader.copies };
    }
    if (outcome === "exit" && modules.isHost) {
      modules.exit(value);
    }
    // The host's own exit goes on, now that the enclave has unwound.
    modules.proceed();
    demand(outcome === "thrown" || typeof value === "string", "that is not a reply");
    const Kind = /a secret would leave/.test(outcome === "thrown" ? "" : value) ? LeakError : Error;
    const error = outcome === "thrown" ? value : new Kind(this.#placed(value, message[0]));
    door.received(error);
    throw error;
  }

  /** Only the host knows on which line it read a secret. @param {string} reason @param {unknown} operation */
  #placed(reason, operation) {
    const isRead = this.modules.isHost && (operation === "get" || operation === "fetch");
    const site = isRead ? siteIn(this.bundle, new Error("here")) : 0;
    const place = placeOf(this.bundle, site);
    return site === 0 ? reason : reason.replace(/^.*?:\d+(?=: a secret)/, () => place);
  }

  /** @param {unknown} tape @returns {ArrayBuffer} */
  serve(tape) {
    const { modules } = this;
    this.#depth++;
    try {
      return this.door.serving(() => this.#answer(tape));
    } catch (error) {
      if (modules.status !== null) {
        const { status, isHost } = modules;
        return this.#encode(isHost ? ["stopped", "The host is exiting."] : this.#exited(status));
      }
      // Any other failure may quote a value.
      const message = Refusal.reasonOf(error) ?? "The request failed, and its cause is withheld.";
      return this.#encode(["stopped", message]);
    } finally {
      if (--this.#depth === 0) {
        this.#fetched
          .splice(0)
          .forEach((cell) => Object.assign(cell, { value: undefined, copies: null }));
      }
    }
  }

  /** @param {number} status */
  #exited(status) {
    return this.bundle.mode === "split"
      ? ["exit", status]
      : ["stopped", `The script has exited with status ${status}.`];
  }

  /** @param {unknown} tape */
  #answer(tape) {
    const { door, modules } = this;
    const isSplit = this.bundle.mode === "split";
    modules.proceed();
    const reader = new Reader(tape, this.references, []);
    const [operation, ...operands] = reader.message();
    const requests = isSplit ? SPLIT : JAVA;
    demand(typeof operation === "string" && Object.hasOwn(requests, operation), "no such request");
    const copies = isSplit ? reader.copies : null;
    /** @param {string} outcome @param {unknown} value */
    const reply = (outcome, value) => {
      modules.proceed();
      const writer = new Writer(this.references, copies);
      writer.reply(outcome, value, () => {
        this.forget(this.#depth === 1);
        door.through("an argument that it changed");
        return copies?.changes() ?? [];
      });
      return writer.finish();
    };
    try {
      return reply("value", requests[operation](this, ...operands));
    } catch (error) {
      if (Refusal.reasonOf(error) !== undefined) {
        throw error;
      }
      modules.proceed();
      return reply("thrown", door.failure(error));
    }
  }

  /** @param {unknown[]} message */
  #encode(message) {
    const writer = new Writer(this.references, null);
    writer.write(message);
    return writer.finish();
  }
}

module.exports = { Peer };
