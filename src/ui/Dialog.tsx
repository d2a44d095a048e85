import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./controls.tsx";
import "./dialog.css";

const openModally = (dialog: HTMLDialogElement | null) => dialog?.showModal();

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <dialog ref={openModally} aria-label={title} closedby="any" onClose={onClose}>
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
