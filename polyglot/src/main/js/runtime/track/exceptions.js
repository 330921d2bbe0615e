// The labels of exceptions. One whose origin is unknown is secret, as engines quote operands.
"use strict";
const { placeOf, siteIn } = require("../bundle.js");
const { LeakError, isObject } = require("../values.js");
const { NO_CALL, leak, state } = require("./state.js");

/** The engines' messages that quote nothing but the source. No secret key gets this far. */
const HARMLESS = [
  /^Cannot (read|set) propert(y|ies) (of (undefined|null) \(\w+ '[a-z_$][\w$]*'\)|['"]?[a-z_$][\w$]*['"]? of (undefined|null))$/i,
  /^[\w$]+ is not defined$/,
  /^Cannot access '[\w$]+' before initialization$/,
  /^Assignment to constant( variable\.| "[\w$]+")$/,
  /^Cannot convert a Symbol value to a (string|number)$/,
  /^Reduce of empty array with no initial value$/,
  /^(Maximum call stack size exceeded|(BigInt )?Division by zero)$/i,
  /^Cannot mix BigInt and other types, use explicit conversions\.?$/,
];

const BUILTIN_ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** Errors that a library or the engine made from what may be secret, and where. @type {WeakMap<object, number>} */
const withheld = new WeakMap();
/** All that were thrown as secrets, however harmless their messages look. */
const secrets = new WeakSet();

/** @template T @param {T} value @param {boolean} secret @param {number} site */
function thrown(value, secret, site) {
  if (secret && isObject(value)) {
    secrets.add(value);
  }
  state.flight = { value, secret, site };
  return value;
}

/** @template T @param {T} error made by a library @param {boolean} secret @param {number} site */
function failed(error, secret, site) {
  if (secret && isObject(error)) {
    withheld.set(error, site);
  }
  return thrown(error, secret, site);
}

/** @param {unknown} value */
const isInFlight = (value) => state.flight !== null && Object.is(state.flight.value, value);

/** @param {unknown} value @returns {import("./state.js").Flight} */
function land(value) {
  state.mask = NO_CALL;
  if (!isInFlight(value)) {
    const isError = value instanceof Error && !secrets.has(value);
    const harmless =
      isError && (value instanceof LeakError || HARMLESS.some((form) => form.test(value.message)));
    failed(value, !harmless, value instanceof Error ? siteIn(state.bundle, value) : 0);
  }
  const flight = /** @type {import("./state.js").Flight} */ (state.flight);
  state.flight = null;
  return flight;
}

/** The label of a catch clause's parameter. @param {unknown} value */
const caught = (value) => land(value).secret;

/** What the host may see of an exception. @param {any} value */
function forHost(value) {
  const { secret, site } = land(value);
  state.site = site;
  if (!secret) {
    return value;
  }
  const origin = isObject(value) ? withheld.get(value) : undefined;
  if (origin === undefined) {
    leak("an exception", site);
  }
  const Kind = BUILTIN_ERRORS.find((type) => value instanceof type) ?? Error;
  const place = placeOf(state.bundle, origin ?? site);
  return new Kind(`${place}: the message is withheld, since it may hold a secret.`);
}

/** A finally block, or the closing of an iterator, interrupts a return or an exception. */
const suspend = () => ({ result: state.result, site: state.site, flight: state.flight });

/** @param {ReturnType<typeof suspend>} saved */
function resume(saved) {
  state.result = saved.result;
  state.site = saved.site;
  state.flight = saved.flight;
}

module.exports = { caught, failed, forHost, isInFlight, resume, suspend, thrown };
