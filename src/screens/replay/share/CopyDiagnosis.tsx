import { useController } from "../../../app/hooks.ts";
import { CopyButton } from "../../../ui/CopyButton.tsx";

/** It waits for the whole review, however early it is clicked. */
export function CopyDiagnosis() {
  const controller = useController();
  async function diagnosis() {
    const [{ diagnosisMarkdown }, [replay, review]] = await Promise.all([
      import("../../../../engine/report/episode/diagnosis.ts"),
      controller.wholeReview(),
    ]);
    return diagnosisMarkdown(replay, review);
  }
  return <CopyButton label="Copy diagnosis" text={diagnosis} />;
}
