// This side's copies of the other side's variables and fields. A change to one would be lost, so
// it is refused.
"use strict";
const { placeOf } = require("../bundle.js");
const { Refusal } = require("./tags.js");

/** @typedef {import("./copies.js").Copies} Copies */
/** @typedef {import("../bundle.js").Slot} Slot */
/** @typedef {{slot: Slot, value: unknown, copies: Copies | null}} Cell */

/** In `a.list.push(f(b.x))`, some crossings come between the reading and the change. */
const CROSSINGS_WATCHED = 4;

/** @param {Cell} cell */
const empty = (cell) => Object.assign(cell, { value: undefined, copies: null });

class Fetched {
  /** @type {Cell[]} */
  #variables = [];
  /** @type {{name: string, copies: Copies, crossings: number}[]} */
  #fields = [];
  #peer;

  /** @param {import("./peer.js").Peer} peer */
  constructor(peer) {
    this.#peer = peer;
  }

  /** @param {number} id @param {Slot} slot @param {() => {value: unknown, copies: Copies}} ask */
  defineVariable(id, slot, ask) {
    /** @type {Cell} */
    const cell = { slot, value: undefined, copies: null };
    const fetch = () => {
      this.#variables.push(Object.assign(cell, ask()));
      return cell.value;
    };
    Object.defineProperty(this.#peer.modules.variables, `v${id}`, {
      get: () => (cell.copies === null ? fetch() : cell.value),
      set: () => {
        this.#refuseChange(slot);
      },
    });
  }

  /** @param {string} name @param {Copies} copies */
  watchField(name, copies) {
    this.#fields.push({ name, copies, crossings: 0 });
  }

  /** @param {Slot} slot */
  #refuseChange(slot) {
    throw new Refusal(
      `${placeOf(this.#peer.bundle, slot.site)}: ${slot.name} was changed on the side that has ` +
        "only a copy of it. Change it in a function of the side that owns it.",
    );
  }

  /** The other side is about to run, and may change its variables. @param {boolean} all */
  forget(all) {
    if (this.#variables.length > 0) {
      const stale = this.#variables.filter((cell) => all || !cell.slot.stable);
      this.#variables = this.#variables.filter((cell) => !stale.includes(cell));
      const copies = stale.map((cell) => cell.copies);
      stale.forEach(empty);
      stale.forEach(({ slot }, index) => {
        this.#peer.door.through(`the host's variable ${slot.name}`);
        if (copies[index]?.changes().length) {
          this.#refuseChange(slot);
        }
      });
    }
    if (this.#fields.length > 0) {
      this.#checkFields();
    }
    this.#checkConstants();
  }

  #checkFields() {
    const fields = this.#fields.splice(0);
    this.#peer.door.through("a field of the host's object");
    const changed = fields.find(({ copies }) => copies.changes().length > 0);
    if (changed !== undefined) {
      throw new Refusal(
        `The content of the field ${changed.name} was changed, but its object is on the other ` +
          "side of the enclave's wall. Change it in a method of that object.",
      );
    }
    this.#fields = fields.filter((field) => ++field.crossings < CROSSINGS_WATCHED);
  }

  #checkConstants() {
    const { bundle, door, references } = this.#peer;
    door.through("a constant that the host has too");
    const id = references.constants.findChanged();
    if (id !== undefined) {
      const { site, name } = bundle.slots[id];
      throw new Refusal(
        `${placeOf(bundle, site)}: ${name} was changed through another name, but each side has ` +
          "its own, since the build took it for a constant. Change it by its own name.",
      );
    }
  }

  /** The outermost call has ended. */
  clear() {
    this.#variables.splice(0).forEach(empty);
    this.#fields = [];
  }
}

module.exports = { Fetched };
