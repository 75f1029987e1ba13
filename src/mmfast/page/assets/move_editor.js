// Shows and changes the move being entered: as pegs, as counts or marks, and as text.

class MoveEditor {
  advised = null; // the code that a draft without a guess of its own follows

  constructor(store, afterMove) {
    this.store = store;
    this.form = byId("editor");
    this.guess = byId("guess");
    this.feedback = byId("feedback");
    this.guess.oninput = () => this.change({ guess: this.guess.value });
    this.guess.onfocus = () => this.guess.select();
    this.feedback.oninput = () => this.setFeedback(this.feedback.value, false);
    const cancel = () => store.change({ revision: null });
    byId("cancel").onclick = cancel;
    addEventListener("keydown", (event) => event.key === "Escape" && cancel());
    this.form.onsubmit = (event) => {
      event.preventDefault();
      try {
        store.change(withMove(store.state, this.typed()));
        afterMove();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        say(byId("editor-problem"), describeFailure(error));
        byId("editor-problem").scrollIntoView({ block: "nearest" });
      }
    };
  }

  change(changes) {
    this.store.change(withEntry(this.store.state, changes));
  }

  /** Feedback belongs to the guess that was on show, so that guess stops following the advice. */
  setFeedback(feedback, isKey) {
    this.change({ feedback, isKey, guess: this.guessText() || entryOf(this.store.state).guess });
  }

  takeGuess(code) {
    this.change({ guess: this.store.state.rules.write(code) });
    this.reveal();
  }

  reveal() {
    this.form.scrollIntoView({ block: "nearest" });
    const flash = { backgroundColor: ["rgb(92 136 240 / 50%)", "transparent"] };
    byId("slots").animate(flash, { duration: 900, easing: "steps(6)" });
  }

  guessText() {
    const { state } = this.store;
    return entryOf(state).guess ?? (this.advised ? state.rules.write(this.advised) : "");
  }

  /** The guess and the feedback as text. A whole move may stand in the field for the guess. */
  typed() {
    const { state } = this.store;
    const { feedback, isKey } = entryOf(state);
    const guess = this.guessText();
    return feedback.trim() ? { guess, feedback, isKey } : splitMove(state.rules, guess);
  }

  /** As much of the move as can be read so far. */
  preview() {
    const { rules } = this.store.state;
    const { guess, feedback, isKey } = this.typed();
    const spelled = spellCode(rules, guess);
    const preview = {
      code: spelled.code,
      rules: spelled.code.includes(-1) ? rules : spelled.rules,
    };
    try {
      return {
        ...preview,
        key: readFeedback(rules, feedback, isKey ? NO_NOTATION : rules.notation),
      };
    } catch {
      return { ...preview, key: "" };
    }
  }

  place(color) {
    const { rules, code } = this.preview();
    const placed = code.filter((each) => each >= 0).slice(0, rules.pegs);
    const at = Math.min(entryOf(this.store.state).cursor, placed.length);
    placed[at] = color;
    this.change({ guess: rules.write(placed), cursor: (at + 1) % rules.pegs });
  }

  chooseCount(row, value) {
    const { rules, key } = this.preview();
    const counts = key ? key.split(",") : rules.countNames.map(() => "0");
    counts[row] = value;
    if (rules.outcomesOf(counts.join()).length === 0) counts[1] = "0";
    this.setFeedback(counts.join(), true);
  }

  cycleMark(peg) {
    const { rules, key } = this.preview();
    const marks = [...(key || MARKS[0].repeat(rules.pegs))];
    marks[peg] = MARKS[(MARKS.indexOf(marks[peg]) + 1) % MARKS.length];
    this.setFeedback(marks.join(""), true);
  }

  build(rules) {
    const { peg: place } = termsOf(rules);
    this.form.style.setProperty("--pegs", rules.pegs);
    this.slots = range(rules.pegs).map((peg) =>
      button(".slot", () => this.change({ cursor: peg })),
    );
    fill(byId("slots"), this.slots);
    const palette = rules.symbols.map((symbol, color) => {
      const key = button(".slot", () => this.place(color), drawPeg(rules, color));
      key.setAttribute("aria-label", symbol);
      return key;
    });
    fill(byId("palette"), palette);
    this.marks = range(rules.hasMarks ? rules.pegs : 0).map((peg) =>
      button("", () => this.cycleMark(peg)),
    );
    const none = button(
      "",
      () => this.setFeedback(MARKS[0].repeat(rules.pegs), true),
      "All absent",
    );
    const hint = element("span.quiet", {}, `Tap each ${place}'s mark to change it.`);
    this.choices = [];
    fill(
      byId("counts"),
      rules.hasMarks && [
        element("div.cycle", {}, this.marks),
        element("div.heading", {}, hint, none),
      ],
      rules.countNames.map((name, row) => this.buildCount(rules, name, row)),
    );
    this.feedback.placeholder = (rules.hasMarks ? "" : "e.g. ") + exampleFeedback(rules);
  }

  buildCount(rules, kind, row) {
    const name = kind === "common" ? "In common" : capital(kind);
    const { keys, peg } = termsOf(rules);
    const pegs = { exact: "black", misplaced: "white", common: "anywhere" };
    const places = { exact: "right place", misplaced: "wrong place", common: "anywhere" };
    let alias = keys?.[kind] ? `${keys[kind]}s` : (peg === "peg" ? pegs : places)[kind];
    if (wordGameOf(rules) === "fallout") alias = "likeness";
    const values = [...range(rules.pegs + 1).map(String), ...(kind === "common" ? ["win"] : [])];
    this.choices[row] = values.map((value) =>
      element("input", {
        type: "radio",
        name,
        value,
        onchange: () => this.chooseCount(row, value),
      }),
    );
    const key = drawKey(kind === "exact" ? kind : "misplaced");
    return element(
      "div.count",
      { role: "radiogroup", "aria-label": name },
      element("span.name", {}, key, element("span", {}, name, element("small", {}, alias))),
      element(
        "span.choices",
        {},
        this.choices[row].map((input) => element("label", {}, input, input.value)),
      ),
    );
  }

  draw() {
    const { state } = this.store;
    const { revision } = state;
    const { rules, code, key } = this.preview();
    const layout = JSON.stringify([rules.symbols, rules.pegs, rules.feedback, termsOf(rules)]);
    if (layout !== this.layout) this.build(rules);
    this.layout = layout;

    const number = state.rows.slice(0, revision?.index).filter(isPlayed).length + 1;
    this.form.hidden = !revision && rules.isWon(movesOf(state));
    byId("editor-title").textContent = `${revision ? "Edit move" : "Move"} ${number}`;
    byId("submit").textContent = revision ? "Save move" : "Add move";
    byId("cancel").hidden = !revision;
    if (this.guess.value !== this.guessText()) {
      this.guess.value = this.guessText();
      if (document.activeElement === this.guess) this.guess.select();
    }
    if (this.feedback.value !== entryOf(state).feedback)
      this.feedback.value = entryOf(state).feedback;
    this.drawPegs(rules, code, key);
    this.drawCounts(rules, key);
    byId("reading").textContent =
      key && !rules.hasMarks ? describeFeedback(rules, key).join(", ") : "";
    say(byId("editor-warning"), this.warning(code));
    say(byId("editor-problem"));
  }

  warning(code) {
    const { rules, rows, draft, revision } = this.store.state;
    if (draft.cleared && !revision) {
      return `The game has changed, so the move that you were entering, ${draft.cleared}, is gone.`;
    }
    if (rules.guesses !== "hard" || !isWhole(rules, code)) return "";
    const hints = Hints.from(rules, rows.slice(0, revision?.index).filter(isPlayed));
    return hints.allow(code) ? "" : "Hard mode does not allow this guess: it leaves out a hint.";
  }

  drawPegs(rules, code, key) {
    const place = capital(termsOf(rules).peg);
    const cursor = Math.min(entryOf(this.store.state).cursor, code.length);
    this.slots.forEach((slot, peg) => {
      fill(slot, drawPeg(rules, code[peg]));
      slot.setAttribute(
        "aria-label",
        `${place} ${peg + 1}: ${rules.symbols[code[peg]] ?? "empty"}`,
      );
      slot.setAttribute("aria-current", peg === cursor);
    });
    this.marks.forEach((mark, peg) => {
      const name = MARK_NAMES[key[peg]];
      mark.className = `mark ${name ?? "unset"}`;
      mark.textContent = key[peg] ?? "?";
      mark.setAttribute("aria-label", `Mark ${peg + 1}: ${name ?? "none yet"}`);
    });
  }

  drawCounts(rules, key) {
    const counts = key.split(",");
    this.choices.forEach((inputs, row) => {
      for (const input of inputs) {
        input.checked = input.value === counts[row];
        input.disabled =
          row === 1 && rules.outcomesOf(`${counts[0] || 0},${input.value}`).length === 0;
      }
    });
  }
}
