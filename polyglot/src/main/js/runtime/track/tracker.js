// Gathers the hooks that tracked code calls. Such code keeps a label beside each variable and
// temporary: true means that the value is secret, and so is all that is read through it.
"use strict";
const calls = require("./calls.js");
const { defineCollectionModels, pushes } = require("./collections.js");
const { declassify } = require("./declassify.js");
const { caught, resume, suspend, thrown } = require("./exceptions.js");
const iteration = require("./iteration.js");
const { kernels } = require("./kernels.js");
const {
  has,
  hasAbove,
  heap,
  isClean,
  isMarked,
  isWhole,
  markDeeply,
  markWhole,
  overwrite,
  unmarkField,
} = require("./marks.js");
const operations = require("./operations.js");
const { defineReflectionModels, inherit } = require("./reflection.js");
const { defineLanguageRules, defineModuleRules, defineNodeRules } = require("./rules.js");
const { isLibrarySecret, leaving, state } = require("./state.js");

/**
 * @param {import("../bundle.js").Bundle} bundle
 * @param {{globals: Record<string, any>, modules: Record<string, any>}} node
 * @param {boolean} inside
 */
function install(bundle, node, inside) {
  state.bundle = bundle;
  // The first model that a function gets is the one that it keeps.
  defineCollectionModels();
  defineReflectionModels(inside);
  defineLanguageRules();
  defineNodeRules(node.globals);
  for (const name of bundle.builtins) {
    defineModuleRules(name, node.modules[name]);
  }
  const { call, construct, constructSuper, own, ownClass, ownMethods } = calls;
  return Object.assign(state, {
    ...iteration,
    ...operations,
    call,
    caught,
    construct,
    constructSuper,
    constructs: calls.Callee.constructs,
    declassify,
    direct: calls.Callee.direct,
    forget: unmarkField,
    has,
    hasAbove,
    heap,
    inherit,
    isClean,
    isLibrarySecret,
    isMarked,
    isWhole,
    kernels,
    markWhole,
    overwrite,
    own,
    ownClass,
    ownMethods,
    pushes,
    resume,
    secret: markDeeply,
    suspend,
    thrown,
  });
}

module.exports = { install, leaving };
