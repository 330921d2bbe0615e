// One end of the channel: it sends requests and serves them.
"use strict";
const { placeOf, siteIn } = require("../bundle.js");
const { LeakError, isObject } = require("../values.js");
const { applyChanges } = require("./copies.js");
const { Fetched } = require("./fetched.js");
const { stubOf } = require("./proxies.js");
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
 * @property {(content: import("./reader.js").Content) => void} arrived a request has been read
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

class Peer {
  #fetched = new Fetched(this);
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
    modules.share = (id) => this.references.constants.add(id, modules.variables[`v${id}`]);
    for (const [key, slot] of Object.entries(bundle.slots)) {
      const id = Number(key);
      if (slot.access === "copy") {
        this.#fetched.defineVariable(id, slot, () => this.#exchange(["fetch", id], null));
      } else if (slot.access !== "here") {
        const stub = stubOf(this, id, slot);
        modules.variables[`v${id}`] = stub;
        if (slot.access === "function") {
          this.references.stubs.set(stub, id);
        }
      }
    }
  }

  /** @param {unknown[]} message @param {string} exit its name in a leak's message */
  request(message, exit) {
    this.#fetched.forget(false);
    return this.#exchange(message, exit).value;
  }

  /** @param {object | number} target a proxy, or a variable @param {string} name @param {string} exit */
  getMember(target, name, exit) {
    this.#fetched.forget(false);
    const { value: reply, copies } = this.#exchange(["get", target, name], exit);
    demand(Array.isArray(reply), "that is not a member");
    const [value, isStored] = reply;
    if (isStored && isObject(value)) {
      this.#fetched.watchField(name, copies);
    }
    return value;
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
        this.#fetched.clear();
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
    door.arrived(reader.content);
    const requests = isSplit ? SPLIT : JAVA;
    demand(typeof operation === "string" && Object.hasOwn(requests, operation), "no such request");
    const copies = isSplit ? reader.copies : null;
    /** @param {string} outcome @param {unknown} value */
    const reply = (outcome, value) => {
      modules.proceed();
      const writer = new Writer(this.references, copies);
      writer.reply(outcome, value, () => {
        this.#fetched.forget(this.#depth === 1);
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
