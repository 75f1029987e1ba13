// Browses a strategy, and offers it for printing.

class TreeView {
  opened = new Set(); // the moves that lead to each open branch

  constructor({ store, solver, analysis, home }) {
    Object.assign(this, { store, solver, analysis, home });
  }

  /** Resolves once the state's tree is on show. */
  draw(state) {
    const wanted = state.view === "solver" ? null : state.view + positionOf(state);
    if (wanted !== this.wanted) {
      this.wanted = wanted;
      this.work?.abort();
      this.work = new AbortController();
      this.done = wanted ? this.load(state, this.work.signal) : null;
    }
    return this.done?.then(() => this.drawSheet());
  }

  async load(state, signal) {
    const show = (...content) => fill(byId("tree-view"), ...content);
    const heading = element("h2", {}, "Strategy tree");
    const retry = () => {
      this.wanted = null;
      this.analysis.retry();
    };
    this.shown = null;
    show(heading, drawWorking("Working out the tree…", DATA.served && retry));
    try {
      await this.analysis.done; // its search is the one that the tree needs
      const { rules } = state;
      const [played, start] = [movesOf(state), movesOf(this.home)];
      const goesOn = !rules.isWon(played) && !this.analysis.isStuck;
      const moves = state.view === "tree" && goesOn ? played : start;
      const { stored, spot } = await this.solver.tree(rules, moves, signal);
      signal.throwIfAborted();
      Object.assign(this, { rules, stored, shown: { spot, moves, depth: undefined } });
      const turn = (view, text) => button("", () => this.store.change({ view }), text);
      show(
        element(
          "div.heading",
          {},
          element(
            "h2",
            {},
            moves.length > 0
              ? `Strategy after ${counted(moves.length, "move")}`
              : "Strategy from the start",
          ),
          !same(moves, start) && turn("whole-tree", "Whole tree"),
          !same(moves, played) && goesOn && turn("tree", "From your moves"),
        ),
        !same(moves, played) &&
          !goesOn &&
          element(
            "p.quiet",
            {},
            "The tree does not go on from your moves, so this is the whole of it.",
          ),
        ...this.drawTree(spot, moves),
      );
    } catch (error) {
      if (!signal.aborted) show(heading, drawFailure(error, retry));
    }
  }

  drawTree(spot, moves) {
    const { rules, stored } = this;
    const advice = stored.advice(spot, triesLeft(rules, moves));
    const played = moves.map(({ guess, feedback }) =>
      element("span.move", {}, drawCode(rules, guess), drawFeedback(rules, feedback)),
    );
    const verdict = element("div.verdict", {}, drawCode(rules, advice.guess));
    const why = stored.in_browser
      ? "Too much remains for a whole tree in this browser."
      : "This tree is cut short: its later guesses were left out.";
    return [
      moves.length > 0 && element("div.so-far", {}, played),
      element(
        "div.summary",
        {},
        element("div", {}, verdict, drawStanding(rules, advice)),
        drawFigures(rules, advice),
      ),
      advice.total === 0 && element("p.cut", {}, why),
      element("div.printing.on-screen"),
      stored.sizes[spot.node] > 1 &&
        element(
          "p.quiet.on-screen",
          {},
          `For each feedback${feedbackLegend(rules)}, the guess to play next:`,
        ),
      this.drawBranches(spot, moves),
      element("div.sheet"),
    ];
  }

  /** The sheet is always ready, since the browser's own Print gives no time to make it. */
  drawSheet() {
    const { rules, stored, shown, store } = this;
    if (!shown || shown.depth === store.state.depth) return;
    shown.depth = store.state.depth;
    const sheet = new Sheet(rules, stored, shown.spot, shown.depth);
    const view = byId("tree-view");
    const controls = view.querySelector(".printing");
    if (controls.children.length === 0) {
      const options = sheet.choices().map(([value, name]) => element("option", { value }, name));
      const onchange = ({ target }) => store.change({ depth: Number(target.value) });
      const look = { "aria-label": "How much to print", hidden: options.length < 2, onchange };
      const printer = button("", () => print(), "Print");
      fill(controls, printer, element("select", look, options), element("p.quiet"));
    }
    controls.querySelector("select").value = sheet.depth;
    controls.querySelector("p").textContent = sheet.scope();
    view.querySelector(".sheet").replaceWith(sheet.draw());
    // The average and the worst case are promises that only a whole sheet keeps.
    view.classList.toggle("stops", !sheet.isWhole(sheet.depth));
  }

  drawBranches(parent, before) {
    const { stored } = this;
    const children = stored.children(parent);
    const largest = Math.max(...children.map(({ node }) => stored.counts[node]));
    const pathTo = (child) => [
      ...before,
      { guess: stored.guess(parent), feedback: stored.feedback(child) },
    ];
    return element(
      "ul.branches",
      {},
      children.map((child) => this.drawBranch(child, pathTo(child), largest)),
    );
  }

  /** A tree may be huge, so a branch is drawn only when it is first opened. */
  drawBranch(spot, path, largest) {
    const { opened, store } = this;
    const [name, content] = [JSON.stringify(path), this.drawLine(spot, largest)];
    const hasBranches = this.stored.sizes[spot.node] > 1;
    const update = () => {
      row.setAttribute("aria-expanded", opened.has(name));
      item.classList.toggle("closed", !opened.has(name));
      if (opened.has(name) && item.children.length === 1)
        item.append(this.drawBranches(spot, path));
    };
    const toggle = () => {
      if (!opened.delete(name)) opened.add(name);
      update();
    };
    const row = hasBranches
      ? button(".branch", toggle, content)
      : element("div.branch", {}, content);
    const play = button(
      ".play",
      () => store.change({ ...withRows(store.state, path), view: "solver" }),
      "Play",
    );
    play.setAttribute("aria-label", `Play from ${this.rules.write(this.stored.guess(spot))}`);
    const item = element("li", {}, element("div.line", {}, row, play));
    if (hasBranches) update();
    return item;
  }

  drawLine(spot, largest) {
    const { rules, stored } = this;
    const advice = stored.advice(spot);
    const { guess, remaining, mean, worst, is_candidate } = advice;
    const details = [
      mean && `${mean.toFixed(2)} on average` + (worst ? `, ${worst} at worst` : ""),
      !is_candidate && "this guess cannot be the secret",
    ];
    const size =
      isLast(advice) && !rules.guess_words ? "the secret" : counted(remaining, termsOf(rules).code);
    return [
      drawFeedback(rules, stored.feedback(spot)),
      drawCode(rules, guess),
      element("span.size", { "--share": isLast(advice) ? 0 : remaining / largest }, size),
      (stored.flags[spot.node] & CUT) > 0 && element("span.cut", {}, "cut here"),
      element("span.detail.quiet", {}, !isLast(advice) && details.filter(Boolean).join("; ")),
    ];
  }
}
