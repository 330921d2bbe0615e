// Where the inspector breaks its lines, and how it quotes. The numbers are those that make the
// result equal to Node's.
"use strict";

/** @type {Record<string, string>} */
const ESCAPES = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };

/** Code points that take no column in a terminal, and those that take two. */
const NARROW = [0x300, 0x36f, 0x200b, 0x200f, 0x20d0, 0x20ff, 0xfe00, 0xfe0f];
const WIDE = [
  0x1100, 0x115f, 0x2e80, 0xa4c6, 0xac00, 0xd7a3, 0xf900, 0xfaff, 0xff01, 0xff60, 0x1f300, 0x1faff,
  0x20000, 0x3fffd,
];

/**
 * @param {number[]} ranges first and last of each
 * @param {number} code
 */
const within = (ranges, code) =>
  ranges.some((first, at) => at % 2 === 0 && first <= code && code <= ranges[at + 1]);

/** @param {string} text */
function widthOf(text) {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x300) {
      width += code < 0x20 ? 0 : 1;
    } else if (!within(NARROW, code)) {
      width += within(WIDE, code) ? 2 : 1;
    }
  }
  return width;
}

/**
 * @param {string} text
 * @param {string} [mark] the quotation mark around it
 */
function escape(text, mark) {
  let escaped = "";
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    if (character === mark) {
      escaped += `\\${mark}`;
    } else if (code < 0x20 || (code >= 0x7f && code < 0xa0) || character === "\\") {
      escaped += ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, "0")}`;
    } else {
      escaped += code >= 0xd800 && code < 0xe000 ? `\\u${code.toString(16)}` : character;
    }
  }
  return escaped;
}

/** @param {string} text */
function quote(text) {
  const marks = text.includes("${") ? ["'", '"'] : ["'", '"', "`"];
  const mark = marks.find((candidate) => !text.includes(candidate)) ?? "'";
  return mark + escape(text, mark) + mark;
}

/**
 * Sets a long list of short items in columns, aiming at a block that looks square.
 * @param {string[]} items
 * @param {{room: number, most: number, cut: boolean, numeric: boolean}} block the width that is
 *   left, the most columns, whether the last item only counts the rest, and whether to align right
 * @returns {string[]} the rows, or the items themselves if one column is best
 */
function inColumns(items, { room, most, cut, numeric }) {
  const widths = (cut ? items.slice(0, -1) : items).map(widthOf);
  const cell = widths.reduce((widest, width) => Math.max(widest, width), 0) + 2;
  const area = widths.reduce((sum, width) => sum + width + 2, 0);
  if (cell * 3 >= room || (area / cell <= 5 && cell > 8)) {
    return items;
  }
  const typical = Math.max(cell - 3 - Math.sqrt(cell - area / items.length), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * widths.length) / typical);
  const count = Math.min(square, Math.floor(room / cell), most, 15);
  if (count <= 1) {
    return items;
  }
  const columns = new Array(count).fill(0);
  widths.forEach((width, at) => (columns[at % count] = Math.max(columns[at % count], width)));
  const rows = [];
  for (let first = 0; first < widths.length; first += count) {
    const cells = widths.slice(first, first + count).map((width, column, row) => {
      const item = items[first + column];
      const padding = " ".repeat(columns[column] - width);
      if (column === row.length - 1) {
        return numeric ? padding + item : item;
      }
      return numeric ? `${padding}${item}, ` : `${item}, ${padding}`;
    });
    rows.push(cells.join(""));
  }
  return cut ? [...rows, ...items.slice(-1)] : rows;
}

/**
 * @param {string[]} items
 * @param {number} room the width that is left after the indentation and the opening
 */
function fitsOnOneLine(items, room) {
  const length = items.reduce((sum, item) => sum + item.length + 2, 10);
  return length <= room && !items.some((item) => item.includes("\n"));
}

module.exports = { escape, quote, inColumns, fitsOnOneLine };
