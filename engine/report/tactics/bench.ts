/** Plays tactics over one player's decisions in one episode. */
import { meanBy } from "es-toolkit";
import { formatEdit, type Edit } from "../../core/edit.ts";
import { SEATS, type Episode } from "../../core/episode.ts";
import { baselineBehind } from "../../core/fork.ts";
import type { Snapshot } from "../../core/game.ts";
import { amenderFor, ownDecisions, type Rehearsal, type Tactics } from "../../core/tactics.ts";
import type { Decision, Play } from "../../core/turn-loop.ts";

/** What some tactics, played together, gain over the recording. */
interface Mix {
  ids: string[];
  /** Those of them that changed a decision. */
  used: string[];
  gain: number;
}

/** Edits to the player's own decisions, which gain this much while every other decision stays as recorded. */
export interface Witness {
  gain: number;
  edits: string[];
  /** Of the first edit. */
  tick: number;
  seat: number;
}

export interface BenchResults {
  /** The game's combinations, and then each tactic alone. */
  mixes: Mix[];
  /** By tactic: the recorded decisions that it would have changed. */
  breaches: Record<string, number>;
  /** By tactic, where it helped. */
  witnesses: Record<string, Witness>;
}

interface Start {
  turn: number;
  snapshot: Snapshot;
}

interface Run extends Mix {
  /** The player's, in order of turn. */
  decisions: { turn: number; seat: number; decision: Decision }[];
  reachedEnd: boolean;
}

const isWithin = (some: string[], others: string[]) => some.every((id) => others.includes(id));

export class TacticBench {
  private readonly play: Play;
  private readonly tactics: Tactics;
  private readonly episode: Episode;
  private readonly firstTurn: number;
  private readonly seats: number[];
  private readonly rehearsal: Rehearsal;
  private readonly recorded: (seat: number, turn: number) => Decision;
  private readonly own: ReturnType<typeof ownDecisions>;
  /** By tactic: where it first changes a decision. Nothing before that need be played again. */
  private readonly starts = new Map<string, Start>();
  private readonly breaches: Record<string, number> = {};
  private readonly asRecorded: number;
  private hasBaseline = false;

  constructor(play: Play, tactics: Tactics, episode: Episode, firstTurn: number, seats: number[]) {
    this.play = play;
    this.tactics = tactics;
    this.episode = episode;
    this.firstTurn = firstTurn;
    this.seats = seats;
    this.rehearsal = tactics.rehearsal(episode);
    this.recorded = play.recorded(episode);
    this.own = ownDecisions(play, tactics, episode);
    this.followRecording();
    this.asRecorded = this.result();
  }

  tryAll(): BenchResults {
    const { combinations, playbook } = this.tactics;
    const alone = playbook.tactics.map(({ id }) => [id]);
    const runs = new Map<string[], Run>();
    // A run also answers for any of its subsets that leaves out only idle tactics, so the largest go first.
    for (const ids of [...combinations, ...alone].sort((a, b) => b.length - a.length)) {
      const same = [...runs.values()].find((run) => isWithin(run.used, ids) && isWithin(ids, run.ids));
      runs.set(ids, same ?? this.run(ids, true));
    }

    const witnesses: Record<string, Witness> = {};
    for (const ids of alone.filter((ids) => runs.get(ids)!.gain >= playbook.leastGain)) {
      const frozen = this.hasBaseline ? this.run(ids, false) : runs.get(ids)!;
      if (frozen.gain > 0) witnesses[ids[0]] = this.witnessOf(frozen);
    }
    const mixes = [...combinations, ...alone].map((ids) => {
      const { used, gain } = runs.get(ids)!;
      return { ids, used, gain };
    });
    return { mixes, breaches: this.breaches, witnesses };
  }

  private result(): number {
    return meanBy(this.seats, (seat) => this.rehearsal.result(seat));
  }

  private followRecording(): void {
    const { rehearsal, tactics, starts, breaches } = this;
    for (let turn = this.firstTurn; !rehearsal.isOver(); turn++) {
      const decisions = SEATS.map((seat) => this.recorded(seat, turn));
      for (const seat of this.seats) {
        const amend = amenderFor(tactics, rehearsal.simulation, seat, decisions[seat]);
        for (const id of tactics.playbook.tactics.flatMap(({ id }) => amend([id]).used)) {
          breaches[id] = (breaches[id] ?? 0) + 1;
          if (!starts.has(id)) starts.set(id, { turn, snapshot: rehearsal.simulation.save() });
        }
      }
      this.hasBaseline ||= decisions.some((decision) => baselineBehind(this.play, decision));
      rehearsal.playTurn(turn, decisions);
    }
  }

  /** With `redecide`, the baselines in all seats react. */
  private run(ids: string[], redecide: boolean): Run {
    const { rehearsal, tactics } = this;
    const { simulation } = rehearsal;
    const start = ids.flatMap((id) => this.starts.get(id) ?? []).sort((a, b) => a.turn - b.turn)[0];
    if (!start) return { ids, used: [], gain: 0, decisions: [], reachedEnd: false };

    const used = new Set<string>();
    const decisions: Run["decisions"] = [];
    const decide = (seat: number, turn: number): Decision => {
      if (!this.seats.includes(seat)) {
        const decision = this.recorded(seat, turn);
        const baseline = redecide && baselineBehind(this.play, decision);
        return baseline ? (baseline(simulation, seat, turn) as Decision) : decision;
      }
      const amended = amenderFor(tactics, simulation, seat, this.own(simulation, seat, turn, redecide))(ids);
      for (const id of amended.used) used.add(id);
      decisions.push({ turn, seat, decision: amended.decision });
      return amended.decision;
    };
    simulation.restore(start.snapshot);
    for (let turn = start.turn; !rehearsal.isOver(); turn++) {
      rehearsal.playTurn(
        turn,
        SEATS.map((seat) => decide(seat, turn)),
      );
    }
    const gain = this.result() - this.asRecorded;
    return {
      ids,
      used: [...used],
      gain,
      decisions,
      reachedEnd: simulation.tick >= this.episode.plannedTicks,
    };
  }

  private witnessOf({ gain, decisions, reachedEnd }: Run): Witness {
    const { tactics, episode } = this;
    const settings = decisions.flatMap(({ turn, seat, decision }) => {
      const recorded = tactics.settingsOf(episode, seat, this.recorded(seat, turn));
      return Array.from(tactics.settingsOf(episode, seat, decision), ([subject, value]) => {
        return { turn, seat, subject, value, isChange: value !== recorded.get(subject) };
      });
    });
    const edits: (Edit & { seat: number })[] = [];
    for (const { isChange, ...setting } of settings) {
      const { turn, subject, value } = setting;
      if (!isChange || edits.some((edit) => edit.lasting && edit.subject === subject)) continue;
      // A value that stays to the end is one edit, and not one a turn.
      const later = settings.filter((other) => other.subject === subject && other.turn > turn);
      const lasting = reachedEnd && later.length > 0 && later.every((other) => other.value === value);
      edits.push({ ...setting, lasting });
    }
    const [{ turn, seat }] = edits;
    return { gain, edits: edits.map(formatEdit), tick: (turn - this.firstTurn) * episode.turnTicks, seat };
  }
}
