// Each sentence that the explainer says is taken apart, and tested against the step's record of every tick.
import { once } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../../../testing/corpus.ts";
import { factsOf } from "../testing/audit/facts.ts";
import { auditIncidents, incidents } from "../testing/audit/incidents.ts";
import { auditLog, log } from "../testing/audit/log.ts";
import { auditOutcome, outcome } from "../testing/audit/outcome.ts";
import { auditPlaces, places } from "../testing/audit/places.ts";
import { auditTrains, status, why } from "../testing/audit/trains.ts";
import { auditTurns } from "../testing/audit/turns.ts";
import { auditedEpisodes } from "../testing/tick-record.ts";

/** AUDIT_EPISODES=300 makes a longer run of it. */
const FRESH = Number(process.env.AUDIT_EPISODES ?? 8);

describe.each(auditedEpisodes(FRESH))("in %s, every sentence holds", (_, opened) => {
  const known = once(async () => factsOf(await opened()));

  test.each([
    ["of a train", auditTrains],
    ["of a place", auditPlaces],
    ["of the log", auditLog],
    ["of an incident", auditIncidents],
    ["of the post-mortem", auditOutcome],
    ["of a turn", auditTurns],
  ])("%s", async (_, auditKind) => {
    const facts = { ...(await known()) };
    const found = [];
    const audit = (table, text, tick) => {
      facts.tick = tick;
      found.push(...table.falseIn(text, facts).map((problem) => `tick ${tick}, ${problem}`));
    };
    auditKind(facts, audit, found);
    expect(found.slice(0, 5)).toEqual([]);
  });
});

test.runIf(hasCorpus)("every kind of sentence came up", () => {
  expect([why, status, places, log, incidents, outcome].flatMap((table) => table.unused())).toEqual([]);
});
