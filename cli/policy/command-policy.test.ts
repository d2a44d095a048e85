import { expect, test } from "vitest";
import { askPolicy, playEpisode, recordedRequest, withProcesses } from "../library.ts";

/** A shell's loop that says which turn each reply is for. `$N` is the turn, `$ID` the request's id, and `reply` answers. */
const looping = (body, { before = "", tagged = false } = {}) => `exec:${before}
  reply() { echo "{\\"say\\":\\"$N\\"${tagged ? ',\\"reply_to\\":\\"$ID\\"' : ""}}"; }
  while read -r line; do
    ID=\${line#*\\"id\\":\\"}; ID=\${ID%%\\"*}; N=\${ID%.*}; N=\${N##*.}
    ${body}
  done`;

/** `cat` takes each request at once, however far behind the loop is. */
const readingAhead = (policy) => `exec:cat | { ${policy.slice("exec:".length)}; }`;

async function play(policy, options = {}) {
  const attempts = [];
  const replay = await playEpisode("flatland", {
    seed: 5n,
    settings: { maxTicks: "64" },
    seats: [policy, "yielder", "yielder", "yielder"],
    onAttempt: (attempt) => attempts.push(attempt),
    onTrouble: () => {},
    ...options,
  });
  return {
    replay,
    attempts,
    says: [1, 2, 3, 4].map((turn) => replay.explainer.turn(turn)[0].radio).join(),
    failures: attempts.flatMap(({ turn, attempt, error }) =>
      error ? `${turn}.${attempt} ${error.message}` : [],
    ),
  };
}

const strayAtTwo = (line) => `[ $N = 2 ] && echo '${line}'; sleep 0.05; reply`;

test("a logger's line is output, and no reply", async () => {
  const { says, failures, attempts } = await play(readingAhead(looping(strayAtTwo('{"level":"info"}'))));
  expect([says, failures]).toEqual(["1,2,3,4", []]);
  expect(attempts.map(({ output }) => output)).toEqual(["", '{"level":"info"}\n', "", ""]);
});

test("a second reply is never played for the next request", async () => {
  const { says, failures } = await play(looping(strayAtTwo('{"say":"stray"}')));
  expect(says).toBe("1,stray,3,4");
  expect(failures).toEqual([expect.stringMatching(/^3.1 Your policy wrote more than one reply/)]);
});

test.each([false, true])(
  "a command that reads ahead and falls behind makes no episode (reuse: %s)",
  async (reuse) => {
    const behind = looping(`[ $N = 4 ] && echo '{"say":"stray"}'; sleep 0.05; reply`);
    const playing = (host) =>
      expect(play(readingAhead(behind), { host })).rejects.toThrow(/more replies than it was sent requests/);
    await withProcesses(playing, { reuse });
  },
);

test("with reply_to, every other line is output", async () => {
  const body = `[ $N = 2 ] && printf '%s\\n' '{"say":"stray"}' '{"say":"old","reply_to":"x"}' words; reply; reply`;
  const { says, failures } = await play(readingAhead(looping(body, { tagged: true })));
  expect([says, failures]).toEqual(["1,2,3,4", []]);
});

test("start-up is left out of the deadline, and what it prints is no reply", async () => {
  const before = `echo Loading; echo '"ready"'; sleep 1.2`;
  const { says, failures, attempts } = await play(looping("reply", { before }), { timeout: 1 });
  expect([says, failures, attempts[0].output]).toEqual(["1,2,3,4", [], 'Loading\n"ready"\n']);
});

test("a new process has no longer to think than an old one", async () => {
  const { says, failures } = await play(looping("[ $N = 1 ] && sleep 5; reply"), { timeout: 0.7 });
  expect(says).toBe(",2,3,4");
  expect(failures).toEqual(
    [1, 2].map((attempt) => expect.stringMatching(`^1.${attempt} .* no reply in 0.7 s`)),
  );
});

test("a command may answer without reading", async () => {
  expect((await play(`exec:echo '{"say":"x"}'`)).says).toBe("x,x,x,x");
});

test("output is capped between lines, and what is printed at the end is kept", async () => {
  const { attempts } = await play(
    `${looping("[ $N = 1 ] && yes abcdef | head -n 100000 >&2; reply")}; echo bye >&2`,
  );
  const [{ output, outputCut }] = attempts;
  expect([output, outputCut]).toEqual(["abcdef\n".repeat(9362), 7 * (100_000 - 9362)]);
  expect(attempts.at(-1).output).toBe("bye\n");
});

test("Python's exception is told as one, with its frames", async () => {
  const script = "import sys, json; json.loads(input())['view']['turn'] == 2 and {}['x']; print('{}')";
  const { attempts, failures } = await play(`exec:python3 -S -c "${script}"`);
  expect(failures).toEqual(["2.1 Your policy threw KeyError: 'x'", "2.2 Your policy threw KeyError: 'x'"]);
  expect(attempts[1].error.stack).toContain('File "<string>", line 1');
});

test("a line of standard output is no part of a traceback that it arrives within", async () => {
  const start = String.raw`printf 'Traceback (most recent call last):\n  File "p.py"\n' >&2`;
  const body = `${start}; sleep 0.02; echo '{"level":"info"}'; sleep 0.02; echo 'KeyError: 1' >&2; exit 1`;
  const { failures } = await play(looping(`[ $N = 1 ] && { ${body}; }; reply`));
  expect(failures[0]).toBe("1.1 Your policy threw KeyError: 1");
});

test("the request of a recorded turn is the very line that was sent", async () => {
  const { replay, attempts } = await play(
    looping(`printf '%s\\n' "$line" >&2; echo "{\\"notes\\":\\"n$N\\"}"`),
  );
  const line = await recordedRequest(replay, { turn: 3, seat: "Alpha", log: { attempts, note: null } });
  expect(`${line}\n`).toBe(attempts[2].output);
  expect(JSON.parse(line).view.your_notes).toBe("n2");
});

test("the Python example, with the map as data, decides as the module does", async () => {
  const { default: freeExit } = await import("../../examples/free-exit.mjs");
  const played = await playEpisode("flatland", {
    seed: 1n,
    seats: [freeExit],
    settings: { maxTicks: "192" },
  });
  const policy = `exec:python3 "${import.meta.dirname}/../../examples/way-out.py"`;
  const asked = await askPolicy(played, { seat: "Delta", policy });
  expect(asked.flatMap(({ edits }) => edits)).toEqual([]);
  expect(asked.some(({ attempts }) => attempts[0].reply.includes('"route"'))).toBe(true);
});
