import type { ComponentProps } from "react";
import type { Edit } from "../../../engine/core/edit.ts";
import { useController } from "../../app/hooks.ts";

/** Makes a what-if of a fix. */
export function TryButton({ edits, ...rest }: { edits: Edit[] } & ComponentProps<"button">) {
  const { editing } = useController();
  return <button className="link" data-once onClick={() => editing.tryFix(edits)} {...rest} />;
}
