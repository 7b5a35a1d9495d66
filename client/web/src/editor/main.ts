import { checkArena } from "../api/lobby.ts";
import { showError } from "../app/failure_screen.ts";
import { readArena } from "../protocol/shapes.ts";
import { fill } from "../ui/dom.ts";
import { blankDraft } from "./draft.ts";
import { EditorScreen } from "./editor_screen.ts";

checkArena(blankDraft)
  .then(({ arena }) => fill(document.body, new EditorScreen(readArena(arena)).element))
  .catch(showError);
