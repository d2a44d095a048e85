/** `POLICY+ID+ID`: a policy whose decisions those tactics amend. */
import { badSetting } from "../core/errors.ts";
import type { Takeover } from "../core/fork.ts";
import { DIGEST_LENGTH } from "../core/provenance.ts";
import { amenderFor, type Amended, type Tactics } from "../core/tactics.ts";
import { eitherText } from "../text/phrases.ts";

export function checkTactics({ playbook }: Tactics, ids: string[], source: string): void {
  const known = playbook.tactics.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  const choice = eitherText(known);
  const isBarePath = /\/[^./]*$/.test(source);
  const hint = isBarePath ? " If the plus is part of a file's name, give the file an extension." : "";
  throw badSetting(
    `This game has no tactic ${JSON.stringify(String(unknown).slice(0, 40))}. Use ${choice}.${hint}`,
  );
}

export function amendedBy(tactics: Tactics, ids: string[], takeover: Takeover): Takeover {
  return {
    ...takeover,
    policyIn(recorder) {
      const policy = takeover.policyIn(recorder);
      let last: Amended | undefined;
      return async (simulation, seat, turn) => {
        const decision = await policy(simulation, seat, turn);
        last = amenderFor(tactics, simulation, seat, last?.handBack?.(decision) ?? decision)(ids);
        return last.decision;
      };
    },
  };
}

/** Under a name of the user's own, other tactics make another version. */
export async function digestWith(ids: string[], digest: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode([digest, ...ids].join("+")));
  return new DataView(hash).getUint32(0).toString(16).padStart(DIGEST_LENGTH, "0");
}
