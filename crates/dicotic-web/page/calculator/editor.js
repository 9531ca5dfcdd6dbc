// The text of one line, in CodeMirror.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  EditorView,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
  keymap,
  moveCompletionSelection,
  placeholder,
  selectedCompletion,
  standardKeymap,
} from "../libraries.js";
import { completions } from "./help.js";

/**
 * @typedef {object} Keys What the notebook does for the keys that reach beyond a line.
 * @property {(text: string) => void} edit
 * @property {() => void} enter
 * @property {(step: number) => void} go To the line above or below.
 * @property {(step: number) => void} move
 * @property {() => void} remove
 * @property {() => string[]} variables
 */

/** @param {string} text @param {boolean} isProse @param {Keys} keys */
export function editor(text, isProse, keys) {
  /** @param {() => void} act */
  const always = (act) => () => (act(), true);
  /** From the first or the last row, an arrow leaves the line. @param {number} step */
  const leave = (step) => (/** @type {EditorView} */ view) => {
    const caret = view.state.selection.main;
    const end = view.moveToLineBoundary(caret, step > 0).head;
    return end === (step > 0 ? view.state.doc.length : 0) && always(() => keys.go(step))();
  };
  /** @param {EditorView} view */
  const complete = (view) =>
    (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) &&
    acceptCompletion(view);

  return new EditorView({
    doc: text,
    extensions: [
      history(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": isProse ? "Text" : "Expression" }),
      EditorView.updateListener.of((update) => update.docChanged && keys.edit(update.state.doc.toString())),
      placeholder(isProse ? "# A heading, or *some* text" : "{0,*|0} + 1/2"),
      isProse
        ? []
        : autocompletion({
            override: [(context) => completions(context, keys.variables())],
            selectOnOpen: false,
            interactionDelay: 0,
            icons: false,
          }),
      keymap.of([
        {
          key: "Enter",
          run: (view) => (closeCompletion(view), keys.enter(), true),
          shift: insertNewlineKeepIndent,
        },
        { key: "Tab", run: complete },
        { key: "ArrowUp", run: leave(-1) },
        { key: "ArrowDown", run: leave(1) },
        { key: "Alt-ArrowUp", run: always(() => keys.move(-1)) },
        { key: "Alt-ArrowDown", run: always(() => keys.move(1)) },
        { key: "Backspace", run: (view) => view.state.doc.length === 0 && always(keys.remove)() },
        ...standardKeymap,
        ...historyKeymap,
      ]),
    ],
  });
}
