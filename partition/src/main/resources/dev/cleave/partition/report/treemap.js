/* exported squarify */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Divides a box in proportion to weights, in rows that keep the parts near square.
 *
 * @param {number[]} weights positive, largest first
 * @param {Box} box
 * @returns {Box[]}
 */
function squarify(weights, box) {
  const scale = (box.width * box.height) / weights.reduce((sum, weight) => sum + weight, 0);
  const areas = weights.map((weight) => weight * scale);
  /** @type {Box[]} */
  const parts = [];
  let { x, y, width, height } = box;
  while (parts.length < areas.length) {
    const first = parts.length;
    const side = Math.min(width, height);
    /** @type {(sum: number, last: number) => number} */
    const worstRatio = (sum, last) =>
      Math.max((side * side * areas[first]) / (sum * sum), (sum * sum) / (side * side * areas[last]));
    let end = first + 1;
    let sum = areas[first];
    while (end < areas.length && worstRatio(sum + areas[end], end) <= worstRatio(sum, end - 1)) {
      sum += areas[end++];
    }
    const thickness = sum / side;
    const column = width >= height;
    let offset = 0;
    for (const area of areas.slice(first, end)) {
      const length = area / thickness;
      parts.push(
        column
          ? { x, y: y + offset, width: thickness, height: length }
          : { x: x + offset, y, width: length, height: thickness },
      );
      offset += length;
    }
    if (column) {
      x += thickness;
      width -= thickness;
    } else {
      y += thickness;
      height -= thickness;
    }
  }
  return parts;
}
