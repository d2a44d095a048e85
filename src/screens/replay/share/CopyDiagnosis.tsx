import { useController } from "../../../app/hooks.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";

/** It waits for the whole review, however early it is clicked. */
export function CopyDiagnosis() {
  const controller = useController();
  async function diagnosis() {
    const [{ diagnosisMarkdown }, reviewed] = await Promise.all([
      import("../../../../engine/report/episode/diagnosis.ts"),
      controller.wholeReview(),
    ]);
    return diagnosisMarkdown(...reviewed);
  }
  return <CopyButton label="Copy diagnosis" text={diagnosis} />;
}
