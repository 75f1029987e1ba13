// Ties the views to the store, and to a solver that is asked about each new position.

const DEMO_MOVES = 3;
const PHONE = matchMedia("(max-width: 52rem)");

class App {
  constructor() {
    this.solver = DATA.served ? new ServerSolver() : new FileSolver();
    const rules = readGame(DATA.strategy ? {} : "classic");
    const rows = DATA.strategy ? movesIn(DATA.strategy) : [];
    this.home = {
      rules,
      rows,
      draft: BLANK,
      revision: null,
      view: "solver",
      depth: null,
      notice: "",
    };
    const store = (this.store = new Store(this.home, () => this.draw()));
    this.picker = new GamePicker(store);
    this.editor = new MoveEditor(store, () => this.showTurn());
    this.analysis = new Analysis(store, this.solver, this.editor);
    this.tree = new TreeView(this);
    const act = (id, action) => {
      byId(id).onclick = (event) => {
        event.preventDefault();
        action();
        this.refocus();
      };
    };
    act("undo", store.undo);
    act("redo", store.redo);
    act("reset", () => store.change({ ...withRows(store.state, rows), draft: BLANK }));
    act("demo", () => this.demo().catch(() => {})); // the advice shows whatever went wrong
    for (const view of ["solver", "tree"]) act(`${view}-link`, () => store.change({ view }));
    ignoreStrayTaps();
    addEventListener("hashchange", () => this.openAddress());
    this.openAddress();
    store.retrace(rows.length);
    this.refocus();
  }

  /** Opens as much of the address as makes sense, and says what does not. */
  openAddress() {
    const { store } = this;
    let changes;
    try {
      const read = readAddress(location.hash, this.home);
      const { rules, rows, view, depth, notice } = read;
      const isSameGame = same(rules.game, store.state.rules.game);
      changes = isSameGame ? { ...withRows(store.state, rows), rules, view, depth, notice } : read;
      if (!same(rules.notation, store.state.rules.notation))
        changes.draft = cleared(store.state.draft);
    } catch (error) {
      changes = { notice: `This address cannot be opened: ${error.message}.` };
    }
    this.address = writeAddress({ ...store.state, ...changes }, this.home); // so Back still works
    store.change(changes);
  }

  draw() {
    const { store } = this;
    const { state } = store;
    const address = writeAddress(state, this.home);
    if (address !== this.address) history.pushState(null, "", (this.address = address));
    for (const view of ["solver", "tree"]) {
      byId(`${view}-view`).hidden = !state.view.endsWith(view);
      byId(`${view}-link`).href = writeAddress({ ...state, view }, this.home);
      byId(`${view}-link`).setAttribute("aria-current", state.view.endsWith(view) && "page");
    }
    byId("undo").disabled = store.past.length === 0;
    byId("redo").disabled = store.future.length === 0;
    this.picker.draw();
    showRows(state, {
      edit: (index) => {
        store.change(withRevision(store.state, index));
        this.editor.reveal();
        this.refocus();
      },
      remove: (index) => {
        store.change(withoutRow(store.state, index));
        byId("moves").children[index].focus({ preventScroll: true });
      },
    });
    const work = [this.analysis.draw(state), this.tree.draw(state)];
    this.editor.draw();
    const banner = byId("banner");
    if (banner.textContent !== state.notice) {
      say(banner, state.notice);
      banner.scrollIntoView({ block: "nearest" });
    }
    const main = document.querySelector("main");
    main.setAttribute("aria-busy", true);
    Promise.all(work).then(() => state === store.state && main.setAttribute("aria-busy", false));
  }

  /** After a move, what to play next must be on the screen. */
  showTurn() {
    if (PHONE.matches) byId("advice").scrollIntoView({ block: "start" });
    else this.editor.form.scrollIntoView({ block: "nearest" });
    this.refocus();
  }

  /** Readies the keyboard for the next feedback, and never leaves it on a button. */
  refocus() {
    const { form, feedback } = this.editor;
    if (this.store.state.view !== "solver") return;
    if (form.hidden) return byId("advice").focus({ preventScroll: true });
    if (!matchMedia("(pointer: fine)").matches) return; // there a keyboard covers the screen
    feedback.focus({ preventScroll: true });
    feedback.select();
  }

  /** Follows the advice against an unhelpful secret, until the codes can be listed. */
  async demo() {
    const { store, analysis, solver } = this;
    for (let turn = 0; turn < DEMO_MOVES; turn++) {
      const { rules, rows } = store.state;
      const { signal } = analysis.work;
      const { guess, remaining } = await analysis.advice;
      if (remaining <= (turn > 0 ? FEW : 1)) break;
      const { counts } = await solver.profile(rules, movesOf(store.state), guess, signal);
      signal.throwIfAborted();
      const [[feedback]] = Object.entries(counts).sort((one, other) => other[1] - one[1]);
      store.change({ rows: [...rows.filter(isPlayed), { guess, feedback }] });
    }
  }
}

// The newest features that the page uses. Without them, old_browser.js says what is needed.
const isSupported = "DecompressionStream" in window && CSS.supports("selector(:has(*))");
const app = isSupported ? new App() : null;
if (app) document.body.dataset.started = "true";
