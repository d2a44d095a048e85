import { SHORTCUTS } from "../app/keys.ts";
import { closeDialog, usePage } from "../app/page.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Goal } from "./replay/stage/Goal.tsx";

export function HelpDialog() {
  const hasGoal = usePage(({ controller }) => controller?.state.base.scanned);
  return (
    <Dialog title="Keys" onClose={closeDialog}>
      <dl className="shortcuts" tabIndex={0}>
        {SHORTCUTS.map(({ label, bindings }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{bindings.flatMap(([keys]) => keys.map((key) => <kbd key={key}>{key}</kbd>))}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">
        Drag the board or a diagram to pan, and scroll or pinch to zoom. Drop a replay or a folder anywhere,
        or paste a link.
      </p>
      {hasGoal && <Goal />}
    </Dialog>
  );
}
