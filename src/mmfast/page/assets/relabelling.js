// A relabelling reorders the pegs and renames the colours. One that keeps the game and the moves so
// far turns a stored tree into an equally good one, so it keeps a player's own guess on the table.

const MOST_MATCHED = 8; // pegs whose orders are tried

/** A function on codes that keeps what the moves told and turns `from` into `to`; or null. */
function relabellingAfter(rules, moves, from, to) {
  if (rules.words || rules.weights) return null;
  if (moves.length === 0 && !rules.hasMarks) return relabellingOfOpening(rules, from, to);
  // A move with nothing in common tells only which colours are absent, wherever they stood.
  const isMiss = ({ feedback }) =>
    rules.feedback !== "exact" && !rules.outcomesOf(feedback).some((each) => rules.inCommon(each));
  const absent = moves.filter(isMiss).flatMap(({ guess }) => guess);
  const kept = moves.filter((move) => !isMiss(move)).map(({ guess }) => guess);
  const [before, after] = [from, to].map((last) => [...kept, last]);
  // A colour can only become one of the same kind.
  const [kindsBefore, kindsAfter] = [before, after].map((rows) =>
    range(rules.colors).map((color) => {
      const uses = rows.map((row) => countOf(color, row));
      return [color === rules.zero, absent.includes(color), ...uses].join();
    }),
  );
  // Marks are in the order of the pegs, and with no leading zero the first peg is unlike the rest.
  const isPinned = (peg) =>
    rules.hasMarks || rules.pegs > MOST_MATCHED || (peg === 0 && rules.zero >= 0);

  /** `order` has the pegs that the first few come from, and `colors` each colour's image or -1. */
  function extend(order, colors) {
    const peg = order.length;
    if (peg === rules.pegs) return { order, colors };
    for (const source of isPinned(peg) ? [peg] : range(rules.pegs)) {
      if (order.includes(source)) continue;
      const more = [...colors];
      const agrees = before.every((row, at) => {
        const [color, image] = [row[source], after[at][peg]];
        const isFree = more[color] < 0 && !more.includes(image);
        if (isFree && kindsBefore[color] === kindsAfter[image]) more[color] = image;
        return more[color] === image;
      });
      const found = agrees && extend([...order, source], more);
      if (found) return found;
    }
    return null;
  }

  const { order, colors } = extend([], new Array(rules.colors).fill(-1)) ?? {};
  if (!order) return null;
  for (const color of range(rules.colors).filter((each) => colors[each] < 0)) {
    const isSpare = (kind, image) => kind === kindsBefore[color] && !colors.includes(image);
    colors[color] = kindsAfter.findIndex(isSpare);
  }
  return (code) => order.map((peg) => colors[code[peg]]);
}

/** Of the many that would do, this is the one that mmfast/solve/lookup.py chooses. */
function relabellingOfOpening(rules, from, to) {
  const [stored, ours] = [normalise(rules, from), normalise(rules, to)];
  if (stored.pattern !== ours.pattern) return null;
  const order = to.map((_, peg) => stored.pegs[ours.pegs.indexOf(peg)]);
  return (code) => order.map((peg) => ours.colors[stored.colors.indexOf(code[peg])]);
}

/** The pattern that equivalent openings share, and an opening's pegs and colours in its order. */
function normalise({ zero, symbols }, guess) {
  const place = (peg) => {
    const color = guess[peg];
    const pinned = zero < 0 ? [] : [peg > 0, color !== guess[0], color !== zero];
    return [...pinned, -countOf(color, guess), color];
  };
  const compare = (a, b) =>
    place(a)
      .map((key, at) => key - place(b)[at])
      .find(Boolean) ?? 0;
  const pegs = [...guess.keys()].sort(compare);
  const colors = [...new Set([zero, ...pegs.map((peg) => guess[peg]), ...symbols.keys()])];
  return { pattern: pegs.map((peg) => colors.indexOf(guess[peg])).join(), pegs, colors };
}
