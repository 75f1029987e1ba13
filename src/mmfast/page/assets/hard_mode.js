// Wordle's hard mode. A guess keeps every green in place, and has each letter at least as often as
// any earlier move marked it green or yellow. Greys may be used again, and yellows need not move.

class Hints {
  /** `greens` has a symbol or -1 for each peg. `needed` has the letters, repeats included. */
  constructor(greens, needed) {
    this.greens = greens;
    this.needed = needed;
    this.key = `${greens};${needed}`;
  }

  static from(rules, moves) {
    const none = new Hints(new Array(rules.pegs).fill(-1), []);
    return moves.reduce((hints, move) => hints.after(move), none);
  }

  after({ guess, feedback }) {
    const greens = this.greens.map((green, peg) => (feedback[peg] === "G" ? guess[peg] : green));
    const marked = [...guess].filter((_, peg) => feedback[peg] !== "B");
    const needed = [...this.needed];
    for (const letter of marked) {
      if (countOf(letter, needed) < countOf(letter, marked)) needed.push(letter);
    }
    needed.sort((one, other) => one - other);
    return new Hints(greens, needed);
  }

  allow(guess) {
    const { greens, needed } = this;
    return (
      greens.every((green, peg) => green < 0 || guess[peg] === green) &&
      needed.every((letter) => countOf(letter, guess) >= countOf(letter, needed))
    );
  }
}
