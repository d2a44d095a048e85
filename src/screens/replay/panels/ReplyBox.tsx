import { useCallback, useMemo } from "react";
import { formatEdit } from "../../../../engine/core/edit.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { gameNamed } from "../../../../engine/games/index.ts";
import type { Protocol } from "../../../../engine/core/protocol.ts";
import { tryReply } from "../../../../engine/policy/try-reply.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { offerUndo, withdrawUndo } from "../../../app/page.ts";
import { keepDraft, useDrafts } from "../../../app/replay/drafts.ts";
import { isStale } from "../../../app/replay/state.ts";
import { useLoaded } from "../../../ui/on-demand.tsx";
import { Disclosure, useFold } from "../folds.tsx";
import { Lines } from "../Prose.tsx";

interface Props {
  replay: Replay;
  turn: number;
  seat: number;
}

/** Reads another reply as the game would, and makes ordinary edits of it. */
export function ReplyBox(props: Props) {
  const { replay, turn } = props;
  const fold = useFold("reply");
  // Edits are made to the open replay, and never to a second one beside it.
  const editable = useSelect(
    ({ base }) => [replay, replay.origin.parent].includes(base) && base.canForkAt(turn),
  );
  if (!editable || !replay.canForkAt(turn)) return null;
  return (
    <Disclosure title="Try another reply" fold={fold} className="shown reply-box">
      <ReplyForm {...props} />
    </Disclosure>
  );
}

const bringIntoView = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

function ReplyForm({ replay, turn, seat }: Props) {
  const controller = useController();
  const { game, episode } = replay;
  const protocol = useLoaded(useCallback(() => gameNamed(game).protocol(), [game]));
  const key = JSON.stringify([replay.name, game, String(episode.seed), turn, seat]);
  const typed = useDrafts((drafts) => drafts[key]);
  const stale = useSelect(isStale);
  const text = typed ?? (protocol ? ownReply(protocol, { replay, turn, seat }) : "");
  const tried = useMemo(
    () => protocol && tryReply(protocol, replay, seat, turn, text),
    [protocol, replay, seat, turn, text],
  );
  if (!tried) return null;
  const { failure, rejections, edits } = tried;
  const write = (draft: string | undefined) => {
    withdrawUndo();
    keepDraft(key, draft);
  };
  const discard = () => {
    write(undefined);
    offerUndo("Your reply was discarded.", () => write(typed));
  };
  return (
    <div ref={bringIntoView} className="stack">
      <textarea
        aria-label={`${episode.seats[seat].alias}'s reply at turn ${turn}`}
        className="code"
        rows={10}
        spellCheck={false}
        value={text}
        // Playing on would move to another turn, and take the text away.
        onFocus={() => controller.playback.seek(controller.state.tick)}
        onChange={(event) => write(event.target.value)}
      />
      <div role="status" className="stack tight">
        {failure && <p className="callout warning-callout">The attempt would fail: {failure}.</p>}
        {rejections.length > 0 && (
          <div className="callout warning-callout">
            <Lines lines={rejections} />
          </div>
        )}
        {!failure && (
          <p className="muted">
            {edits.length > 0
              ? `It comes to ${edits.map(formatEdit).join(", ")}.`
              : "That is the decision above. Edit it, or paste a model's raw text."}
          </p>
        )}
      </div>
      <div className="row wrap">
        <button
          className="button primary"
          data-once
          disabled={edits.length === 0 || stale}
          onClick={() => controller.editing.tryReply(edits, replay)}
        >
          Try this reply
        </button>
        {typed !== undefined && (
          <button className="button" onClick={discard}>
            Discard my text
          </button>
        )}
      </div>
    </div>
  );
}

/** A line for each key or order, so that one is easy to change. */
function ownReply(protocol: Protocol, { replay, turn, seat }: Props): string {
  const fields = Object.entries(protocol.replyOf(replay, seat, turn) ?? {}).map(([key, value]) => {
    const json = JSON.stringify(value);
    return `"${key}": ${Array.isArray(value) ? json.replace(/(?<=^\[|\},)\{/g, "\n  {") : json}`;
  });
  return `{${fields.join(",\n ")}}`;
}
