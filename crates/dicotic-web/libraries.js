// What the page takes from other projects. `npm run bundle` packs it into page/libraries.js, which is committed so
// that Cargo alone builds the workbench.

export {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
export { history, historyKeymap, insertNewlineKeepIndent, standardKeymap } from "@codemirror/commands";
export { EditorView, keymap, placeholder } from "@codemirror/view";
export { micromark } from "micromark";
