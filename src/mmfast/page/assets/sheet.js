// A strategy on paper, as numbered blocks. Each line has a feedback and the guess to play next,
// and then its own lines, or the number of the block where it goes on.

const USUAL_DEPTH = 3; // guesses
const SHORT_SHEET = 300; // lines: a tree of no more is printed whole unless the player says not
const MOST_NESTED = 6; // lines: a branch with more gets a block of its own
const INDENT = 2; // characters

class Sheet {
  /** The tree from a spot. `chosen` is the player's depth, or null. */
  constructor(rules, stored, spot, chosen) {
    Object.assign(this, { rules, stored, spot, levels: stored.levels(spot) });
    const deepest = this.levels.length;
    const usual = this.total("nodes", deepest) <= SHORT_SHEET ? deepest : USUAL_DEPTH;
    this.depth = Math.min(chosen ?? usual, deepest);
  }

  total(name, depth) {
    return sum(this.levels.slice(0, depth).map((level) => level[name]));
  }

  isWhole(depth) {
    return this.stored.fits(this.spot, depth);
  }

  /** Each depth that the player may choose, with its name. */
  choices() {
    return range(this.levels.length + 1)
      .slice(2)
      .map((depth) => {
        const name = this.isWhole(depth) ? "the whole game" : `${depth} guesses`;
        return [depth, `${name} (${counted(this.total("nodes", depth), "line")})`];
      });
  }

  /** What the sheet holds, and where it stops. */
  scope() {
    const { depth, rules, stored, spot } = this;
    const codes = counted(stored.counts[spot.node], termsOf(rules).code);
    const guesses = counted(depth, "guess", "guesses");
    if (this.isWhole(depth)) return `This sheet is whole: it finds all ${codes} within ${guesses}.`;
    const found = figure(this.total("secrets", depth));
    return (
      `This sheet stops after ${guesses}, which find ${found} of the ${codes}. ` +
      "Where a line ends in “…”, go on in the solver."
    );
  }

  draw() {
    const { rules, spot } = this;
    this.blocks = [{ spot, path: [] }];
    this.width = 0;
    // The loop also reaches the blocks that each one adds.
    const drawn = [];
    for (const block of this.blocks) drawn.push(this.drawBlock(block, drawn.length + 1));
    const note = this.blocks.length > 1 ? ", or in the block that it tells you to see" : "";
    return element(
      "div.sheet",
      {},
      element("p", {}, element("b", {}, this.scope())),
      element(
        "p",
        {},
        `Start in block 1. Find your feedback${feedbackLegend(rules)} and play the guess beside it. `,
        `Then go on in the lines indented under it${note}.`,
      ),
      element("div.blocks", { "--width": this.width }, drawn),
    );
  }

  drawBlock({ spot, path }, number) {
    const { rules, stored } = this;
    const label = `${number}. After`;
    this.measure(label, stored.guess(spot));
    const head = element(
      "h3",
      {},
      number === 1 ? "1. Play " : `${label} `,
      drawCode(rules, stored.guess(spot)),
    );
    const trail = path.map((move) => element("span", {}, `${writeMove(rules, move)} `));
    return element(
      "section.block",
      {},
      head,
      trail.length > 0 && element("p.trail", {}, trail),
      this.drawLines(spot, path, 0),
    );
  }

  /** The lines for the feedback to a spot's guess, which the `path` leads to. */
  drawLines(parent, before, indent) {
    const { rules, stored } = this;
    const room = this.depth - before.length - 1; // guesses that the sheet has left
    return (room > 0 ? stored.children(parent) : []).map((spot) => {
      const [feedback, guess] = [stored.feedback(spot), stored.guess(spot)];
      const path = [...before, { guess: stored.guess(parent), feedback }];
      const below = sum(
        stored
          .levels(spot)
          .slice(1, room)
          .map(({ nodes }) => nodes),
      );
      const goesOn = stored.sizes[spot.node] > 1 || stored.flags[spot.node] & CUT;
      let end = goesOn && below === 0 ? "…" : "";
      if (below > MOST_NESTED) end = `see ${this.blocks.push({ spot, path })}`;
      this.measure(" ".repeat(indent) + feedback + end, guess);
      const line = element(
        "p.entry",
        { "--indent": indent },
        element("span", {}, feedback),
        drawCode(rules, guess),
        end !== "" && element("i", {}, end),
      );
      const nested = below > MOST_NESTED ? [] : this.drawLines(spot, path, indent + INDENT);
      return nested.length > 0 ? element("div", {}, line, nested) : line;
    });
  }

  /** The columns are as wide as the longest line, in characters, so that no line has to break. */
  measure(text, guess) {
    const paints = paintsOf(this.rules);
    const room = ({ paint, label }) =>
      lengthOf(label) + (paint ? 1.3 : this.rules.separator.length);
    this.width = Math.max(
      this.width,
      text.length + 2 + sum(guess.map((color) => room(paints[color]))),
    );
  }
}
