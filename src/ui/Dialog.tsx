import { X } from "lucide-react";
import type { ReactNode } from "react";
import { setState } from "../app/state/store.ts";
import { IconButton } from "./controls.tsx";
import "./dialog.css";

const close = () => setState({ dialog: null });
const openModally = (dialog: HTMLDialogElement | null) => dialog?.showModal();

export function Dialog({ title, children }: { title: string; children: ReactNode }) {
  return (
    <dialog ref={openModally} aria-label={title} closedby="any" onClose={close}>
      <div className="row spread">
        <h2>{title}</h2>
        <IconButton
          icon={X}
          label="Close"
          onClick={(event) => event.currentTarget.closest("dialog")?.close()}
        />
      </div>
      {children}
    </dialog>
  );
}
