"use strict";
/* exported byId, make, count */

// Every name reaches the page as a text node, and never as markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag with a class after a dot, if any
 * @param {(Node | string)[]} children
 */
function make(tag, ...children) {
  const [name, className] = tag.split(".");
  const element = document.createElement(name);
  element.className = className ?? "";
  element.append(...children);
  return element;
}

/** @type {(number: number) => string} */
const count = (number) => number.toLocaleString("en-US");
