import { FileUp, FolderUp } from "lucide-react";
import { useState } from "react";
import { chooseFiles, openFiles, openText } from "../../app/opening/intake.ts";
import { setState } from "../../app/state/store.ts";
import "./start.css";

/** Every way to bring a replay in. */
export function Opener() {
  const [text, setText] = useState("");
  const closingDialog = (open: () => unknown) => {
    setState({ dialog: null });
    open();
  };
  const choose = (kind: "many" | "folder") =>
    chooseFiles(kind, (files) => closingDialog(() => openFiles(files)));
  const openTyped = () => text.trim() && closingDialog(() => openText(text));

  return (
    <div className="opener">
      <p>
        <b>Drop a replay or a whole folder anywhere.</b>{" "}
        <span className="muted">It is read in this browser, and nothing is uploaded.</span>
      </p>
      <div className="row wrap">
        <button className="button primary" onClick={() => choose("many")}>
          <FileUp size={15} aria-hidden /> Choose files
        </button>
        <button className="button" onClick={() => choose("folder")}>
          <FolderUp size={15} aria-hidden /> Choose a folder
        </button>
      </div>
      {/* Not a form: a sandboxed frame may not submit one. */}
      <div className="row">
        <input
          className="grow"
          aria-label="Address of a replay"
          placeholder="Paste a URL or a link"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && openTyped()}
        />
        <button className="button" onClick={openTyped}>
          Open link
        </button>
      </div>
    </div>
  );
}
