import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./controls.tsx";
import "./dialog.css";

const openModally = (dialog: HTMLDialogElement | null) => dialog?.showModal();

export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }) {
  const { title, onClose, children } = props;
  return (
    <dialog className="card" ref={openModally} aria-label={title} closedby="any" onClose={onClose}>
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
