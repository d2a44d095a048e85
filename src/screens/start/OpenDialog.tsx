import { Dialog } from "../../ui/Dialog.tsx";
import { Opener } from "./Opener.tsx";
import { Samples } from "./Samples.tsx";

export function OpenDialog() {
  return (
    <Dialog title="Open a replay">
      <Opener />
      <Samples />
    </Dialog>
  );
}
