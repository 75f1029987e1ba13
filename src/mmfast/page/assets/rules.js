// The rules of a game, as in mmfast/rules.py and feedback_rules.py. A code is an array of symbol
// indices, a set of codes is their concatenation, and an outcome is a feedback's index, the win
// being the last. A move is { guess, feedback }: a code, and a key such as "1,2" or "BBYBG".

const MARKS = "BYG"; // absent, misplaced, exact
const MOST_LISTED = 1 << 21;
const MOST_ALSO_FIT = 100; // as in the API
const [HIT, PROVEN, CUT] = [1, 2, 4]; // a node's flags, as in mmfast/tree.py

class Refusal extends Error {
  /** `details` are those of the API's errors. */
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
  }
}

const range = (length) => Array.from({ length }, (_, at) => at);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const countOf = (wanted, items) => items.reduce((count, each) => count + (each === wanted), 0);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const startsWith = (moves, start) => same(moves.slice(0, start.length), start);

class Rules {
  /** `game` is as in a strategy file. */
  constructor(game) {
    Object.assign(this, game);
    this.game = game;
    this.colors = this.symbols.length;
    this.zero = this.leading_zero ? -1 : this.symbols.indexOf("0");
    this.separator = this.symbols.every((symbol) => [...symbol].length === 1) ? "" : " ";
    this.hasMarks = this.feedback === "per-peg";
    this.countNames = { exact: ["exact"], total: ["common"], "per-peg": [] }[this.feedback] ?? [
      "exact",
      "misplaced",
    ];
    if (this.hasMarks) this.win = 3 ** this.pegs - 1;
    else this.listCounts();
  }

  listCounts() {
    const { pegs, feedback, countNames } = this;
    this.counts = []; // of each outcome
    this.outcomeAt = new Uint8Array((pegs + 1) ** 2); // by exact and common
    for (let exact = 0; exact <= pegs; exact++) {
      for (let common = exact; common <= pegs; common++) {
        if (exact === pegs - 1 && common === pegs && feedback === "standard") continue;
        const counts = countNames.map((name) => ({ exact, common })[name] ?? common - exact);
        const outcome = counts.length === 2 || exact === pegs ? this.counts.length : counts[0];
        this.counts[outcome] = counts;
        this.outcomeAt[exact * (pegs + 1) + common] = outcome;
      }
    }
    this.win = this.counts.length - 1;
  }

  get secretCount() {
    if (this.words) return this.words.length;
    const choices = range(this.pegs).map((peg) => this.colors - (this.repeats ? 0 : peg));
    if (this.zero >= 0) choices[0]--;
    return choices.reduce((product, each) => product * each);
  }

  /** How likely a secret is, against the others. */
  weightOf(code) {
    if (!this.weights) return 1;
    const text = this.write(code);
    return Object.hasOwn(this.weights, text) ? this.weights[text] : this.default_weight;
  }

  write(code) {
    return Array.from(code, (index) => this.symbols[index]).join(this.separator);
  }

  /** The reverse of `write`. What a player types goes through typed_code.js instead. */
  read(text) {
    return (this.separator ? text.split(" ") : [...text]).map((name) => this.symbols.indexOf(name));
  }

  key(outcome) {
    if (this.hasMarks) {
      return [...outcome.toString(3).padStart(this.pegs, 0)].map((mark) => MARKS[mark]).join("");
    }
    return outcome === this.win && this.feedback === "total" ? "win" : this.counts[outcome].join();
  }

  /** The outcomes that a key allows, where "?" is any count. A win is always said outright. */
  outcomesOf(key) {
    if (key === this.key(this.win)) return [this.win];
    if (this.hasMarks) return [[...key].reduce((high, mark) => 3 * high + MARKS.indexOf(mark), 0)];
    const told = key.split(",");
    const fits = (count, at) => told[at] === "?" || told[at] === `${count}`;
    return range(this.win).filter((outcome) => this.counts[outcome].every(fits));
  }

  isWon(moves) {
    return moves.at(-1)?.feedback === this.key(this.win);
  }

  /** As much of an outcome as stays the same when the guess's pegs are reordered. */
  inCommon(outcome) {
    if (this.hasMarks) return outcome.toString(3).replaceAll("0", "").length;
    return this.feedback === "exact" ? 0 : sum(this.counts[outcome]);
  }

  /** A function that scores this guess against the code that starts at `at` in a set. */
  scorer(guess) {
    const { pegs, outcomeAt, hasMarks } = this;
    const isNaive = this.feedback === "naive";
    const own = Uint8Array.from(guess);
    const pegsOf = new Int32Array(this.colors); // each colour's pegs in the guess, as bits
    for (let peg = 0; peg < pegs; peg++) pegsOf[own[peg]] |= 1 << peg;
    // A peg of the secret takes the leftmost free peg of its colour in the guess.
    const scoreCounts = (codes, at) => {
      let exact = 0;
      let common = 0;
      let taken = 0;
      for (let peg = 0; peg < pegs; peg++) {
        const color = codes[at + peg];
        const free = pegsOf[color] & ~taken;
        taken |= free & -free;
        common += -free >>> 31;
        exact += ((color ^ own[peg]) - 1) >>> 31;
      }
      return outcomeAt[exact * (pegs + 1) + common];
    };
    const scorePegs = (codes, at) => {
      let exact = 0;
      for (let peg = 0; peg < pegs; peg++) exact |= (codes[at + peg] === own[peg]) << peg;
      let taken = exact;
      for (let peg = 0; peg < pegs; peg++) {
        const free = pegsOf[codes[at + peg]] & ~taken;
        taken |= isNaive ? free : free & -free & (((exact >> peg) & 1) - 1);
      }
      let outcome = 0;
      for (let peg = 0; peg < pegs; peg++) {
        const [isExact, isTaken] = [(exact >> peg) & 1, (taken >> peg) & 1];
        outcome = hasMarks
          ? 3 * outcome + isExact + isTaken
          : outcome + isExact * (pegs + 1) + isTaken;
      }
      return hasMarks ? outcome : outcomeAt[outcome];
    };
    return hasMarks || isNaive ? scorePegs : scoreCounts;
  }
}
