import type { ReactNode } from "react";
import { useController, useSelect } from "../../app/hooks.ts";

type FoldState = [open: boolean, toggle: () => void];

/** A part that the user can unfold. The view lists its `id` while it is not as it starts, so no two parts may share one. */
export function useFold(id: string, startsOpen = false): FoldState {
  const { toggleFold } = useController();
  return [useSelect((state) => state.unfolded.includes(id)) !== startsOpen, () => toggleFold(id)];
}

/** Its contents are rendered only while it is open. */
export function Disclosure(props: {
  title: string;
  fold: FoldState;
  className?: string;
  children: ReactNode;
}) {
  const [open, toggle] = props.fold;
  return (
    <details
      className={props.className}
      open={open}
      onToggle={(event) => event.currentTarget.open !== open && toggle()}
    >
      <summary>
        <b>{props.title}</b>
      </summary>
      {open && props.children}
    </details>
  );
}
